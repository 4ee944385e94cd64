// Whole texts in and out, for the commands that must give back every character.
import { once } from 'node:events';
import { inputOf, isGzipped, type Input } from '../formats/catalogue.ts';
import { decodeText } from '../formats/encoding.ts';
import { requireLength } from '../formats/limits.ts';
import { failureIn } from '../formats/problems.ts';
import { WHOLE, wholeText } from '../formats/whole.ts';
import { sourceOf } from '../worker/read-files.ts';
import { inputFile, isFolder, nameOf, readDocuments, requireFiles, STANDARD_INPUT } from './documents.ts';
import { readText } from './input.ts';

/** Any other file is text as it stands, even if it is CSV or JSON. */
const CONTAINERS: (Input | undefined)[] = ['html', 'xlsx', 'docx', 'pdf', 'zip', 'oldDocument', 'oldSheet'];
const UTF8_BOM = Buffer.from('\ufeff');

/** A text for each file, or standard input's. A file that cannot be read ends the command. */
export async function readTexts(paths: string[]): Promise<string[]> {
  requireFiles(paths);
  const fail = (message: string): never => {
    throw new Error(message);
  };
  const texts: string[] = [];
  for (const path of paths.length ? paths : [STANDARD_INPUT]) {
    if (!isFolder(path) && !CONTAINERS.includes(inputOf(path))) texts.push(await readExactly(path));
    else for await (const contents of readDocuments([path], WHOLE, fail)) texts.push(wholeText(contents));
  }
  return texts;
}

async function readExactly(path: string): Promise<string> {
  if (isGzipped(path)) return readText(path, requireLength);
  const { bytes } = await sourceOf(inputFile(path));
  try {
    const text = await decodeText(bytes);
    requireLength(text.length);
    // Decoding drops it, and Excel needs it back.
    return UTF8_BOM.equals(bytes.subarray(0, UTF8_BOM.length)) ? `\ufeff${text}` : text;
  } catch (cause) {
    throw failureIn(nameOf(path), cause);
  }
}

/** Each begins on a new line, and nothing else is added. */
export async function printTexts(texts: string[]): Promise<void> {
  for (const [i, text] of texts.entries()) {
    const needsBreak = i < texts.length - 1 && !text.endsWith('\n');
    if (!process.stdout.write(needsBreak ? `${text}\n` : text)) await once(process.stdout, 'drain');
  }
}
