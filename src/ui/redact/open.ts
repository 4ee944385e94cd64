import { WHOLE, wholeText } from '../../formats/whole.ts';
import { FileWorker } from '../../worker/file-worker.ts';
import { readFiles, type InputFile } from '../../worker/read-files.ts';

/** A zip gives several texts, and a picture in a folder none. */
export async function textsOf(file: InputFile): Promise<string[]> {
  const texts: string[] = [];
  for await (const outcome of readFiles([file], new FileWorker(), WHOLE)) {
    if ('failure' in outcome) throw new Error(outcome.failure);
    if ('contents' in outcome) texts.push(wholeText(outcome.contents));
  }
  return texts;
}
