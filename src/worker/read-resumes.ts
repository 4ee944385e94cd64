// Files to resumes, for the page and the CLI. Every file gives one, even if it cannot be read.
import { extractFields } from '../extract/resume/extract.ts';
import { byField } from '../extract/resume/fields.ts';
import type { Resume } from '../extract/resume/sheet.ts';
import type { Tagger } from '../tagger/types.ts';
import { type InputFile, type Outcome, type Reader, readFiles } from './read-files.ts';

/** The heads whose entities `extractFields` expects. */
export const RESUME_MODELS = ['resume'];

/** In characters. It fills an engine's batches, and is still done within seconds. */
const GROUP_SIZE = 8000;
/** In characters. A book among the resumes must not hold up the rest. */
const LONGEST_RESUME = 30_000;
const PICTURE = /\.(jpe?g|png|gif|bmp|webp|heic|tiff?)$/i;

export interface ResumeGroup {
  resumes: Resume[];
  /** How much of the work is done with them. */
  fraction: number;
}

export async function* readResumes(
  files: InputFile[],
  reader: Reader,
  tagger: Pick<Tagger, 'tagAll'>,
  signal?: AbortSignal,
): AsyncGenerator<ResumeGroup> {
  async function filledIn(resumes: Resume[]): Promise<Resume[]> {
    const documents = await tagger.tagAll(
      resumes.map(({ text }) => text),
      { signal },
    );
    return resumes.map((resume, i) =>
      resume.failure ? resume : { ...resume, fields: extractFields(documents[i], resume.file) },
    );
  }

  let [waiting, size, fraction] = [[] as Resume[], 0, 0];
  const onProgress = (_: string, done: number): unknown => (fraction = done);
  for await (const outcome of readFiles(files, reader, { keepRows: true, signal, onProgress })) {
    const resume = blankResume(outcome);
    waiting.push(resume);
    if ((size += resume.text.length) < GROUP_SIZE) continue;
    yield { resumes: await filledIn(waiting), fraction };
    [waiting, size] = [[], 0];
  }
  if (waiting.length) yield { resumes: await filledIn(waiting), fraction: 1 };
}

function blankResume(outcome: Outcome): Resume {
  const file = outcome.file.name;
  const blank = { file, text: '', fields: byField(() => []), problems: [] };
  if (!('contents' in outcome)) {
    if (PICTURE.test(file)) return { ...blank, failure: `${file} is a picture. Run OCR on it first.` };
    if ('failure' in outcome) return { ...blank, failure: outcome.failure };
    return { ...blank, failure: `${file} is of no known kind. Save it as .docx, .pdf or .txt.` };
  }
  const { entries, problems } = outcome.contents;
  const text = entries.map((entry) => entry.text).join('\n');
  if (!text.trim()) return { ...blank, failure: `${file} is empty.` };
  const cut = text.length > LONGEST_RESUME ? [`Only the first ${LONGEST_RESUME} characters are read.`] : [];
  return { ...blank, text: text.slice(0, LONGEST_RESUME), problems: [...cut, ...problems.slice(0, 1)] };
}
