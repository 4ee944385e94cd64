// A file's bytes to its records. Each large library is loaded only for a file that needs it.
import type { Term } from '../text/span.ts';
import { inputOf, isGzipped } from './catalogue.ts';
import { looksLikeConll, readConll } from './conll.ts';
import { termsIn } from './dictionary.ts';
import { decodeText } from './encoding.ts';
import { looksLikeJson, readJson } from './json.ts';
import { requireLength } from './limits.ts';
import { describeProblem, failureIn } from './problems.ts';
import type { Contents, Reading, ReadOptions, Report, Source } from './types.ts';
import { htmlOf, isWebPage } from './web-page.ts';

export async function readSource(source: Source, options: ReadOptions = {}): Promise<Contents> {
  const problems = new Set<string>();
  try {
    const reading = await read(source, options, (problem) =>
      problems.add(describeProblem(source.name, problem)),
    );
    for (const { text } of reading.entries) requireLength(text.length);
    return { ...reading, problems: [...problems] };
  } catch (cause) {
    throw failureIn(source.name, cause);
  }
}

async function read(source: Source, options: ReadOptions, report: Report): Promise<Reading> {
  const { name, annotations } = source;
  const bytes = isGzipped(name) ? await (await import('./archives.ts')).gunzip(source.bytes) : source.bytes;
  const input = inputOf(name) === 'oldDocument' && isWebPage(bytes) ? 'html' : inputOf(name);
  switch (input) {
    case 'oldDocument':
      throw new Error('this kind of document cannot be read. Save it as .docx in Word, WPS or LibreOffice');
    case 'oldSheet':
      throw new Error('this kind of workbook cannot be read. Save it as .xlsx in Excel, WPS or LibreOffice');
    case 'brat':
      throw new Error('it needs the .txt of the same name. Open both together');
    case 'zip':
      throw new Error('it lies inside another archive. Unpack that first');
    case 'xlsx':
      return (await import('./xlsx.ts')).readXlsx(bytes, options, report);
    case 'docx':
      return whole('docx', (await import('./docx.ts')).textOfDocx(bytes, report, options));
    case 'html':
      return whole('HTML', (await import('./html.ts')).textOfHtml(await htmlOf(bytes, report), options));
    case 'pdf':
      return whole('PDF', await (await import('./pdf.ts')).textOfPdf(bytes, report, options));
  }

  const text = await decodeText(bytes, report);
  if (annotations) return (await import('./brat.ts')).readBrat(text, await decodeText(annotations), report);
  if (options.verbatim) return plain(text);
  if (input === 'jsonl' || input === 'json' || looksLikeJson(text)) return readJson(text, report);
  const isTable = input === 'csv' && options.column !== undefined;
  if (input === 'conll' || (!isTable && looksLikeConll(text))) return readConll(text, report);
  if (input === 'csv')
    return (await import('./csv.ts')).readCsv(text, /\.tsv\b/i.test(name), options, report);
  return plain(text);
}

function plain(text: string): Reading {
  return { format: 'text', entries: [{ text, entities: [] }] };
}

function whole(format: string, text: string): Reading {
  if (!text) throw new Error('it holds no text. If its pages are pictures, run OCR on them');
  return { format, entries: [{ text, entities: [] }] };
}

export async function readDictionary({ name, bytes }: Source): Promise<Term[]> {
  try {
    return termsIn(await decodeText(bytes));
  } catch (cause) {
    throw failureIn(name, cause);
  }
}

/** The files in a zip, named as if it were a folder. */
export async function unpackSource({ name, bytes }: Source): Promise<Source[]> {
  try {
    const files = Object.entries((await import('./archives.ts')).unzip(bytes, (path) => !path.endsWith('/')));
    const paths = await repairNames(files.map(([path]) => path));
    return files.map(([, bytes], i) => ({ name: `${name}/${paths[i]}`, bytes }));
  } catch (cause) {
    throw failureIn(name, cause);
  }
}

/** Chinese Windows stores names in its own encoding, which fflate gives back a byte a character. */
async function repairNames(names: string[]): Promise<string[]> {
  const isBytes = (name: string): boolean => !/[\u0100-\uffff]/.test(name);
  const suspects = names.filter(isBytes);
  // One name alone is too short to tell the encoding.
  const all = suspects.join('\n');
  const text = await decodeText(Uint8Array.from(all, (byte) => byte.charCodeAt(0))).catch(() => all);
  const repaired = text.split('\n');
  let next = 0;
  return repaired.length === suspects.length
    ? names.map((name) => (isBytes(name) ? repaired[next++] : name))
    : names;
}
