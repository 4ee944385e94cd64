import { createReadStream, statSync } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { fromJsonl } from '../formats/jsonl.ts';
import type { Marked } from '../text/span.ts';

export const STANDARD_INPUT = '-';

/** Fails on a wrong name now, and not after the model has loaded or half the work is done. */
export function requireFiles(files: string[]): void {
  for (const file of files.filter((name) => name !== STANDARD_INPUT)) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) throw new Error(`There is no file ${file}.`);
    if (stats.isDirectory()) throw new Error(`${file} is a folder. Name the files in it.`);
  }
}

function nameOf(file: string): string {
  return file === STANDARD_INPUT ? 'standard input' : file;
}

function open(file: string): Readable {
  if (file === STANDARD_INPUT) return process.stdin;
  // An error in either stream reaches the reader of the last.
  return /\.gz$/i.test(file)
    ? pipeline(createReadStream(file), createGunzip(), () => undefined)
    : createReadStream(file);
}

async function* readPieces(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const bytes of open(file)) yield decoder.decode(bytes as Buffer, { stream: true });
    yield decoder.decode();
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason =
      code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8 text. Save it as UTF-8' : message;
    throw new Error(`Could not read ${nameOf(file)}: ${reason}.`, { cause });
  }
}

export async function readText(file: string): Promise<string> {
  let text = '';
  for await (const piece of readPieces(file)) text += piece;
  return text;
}

/** The lines that have arrived, a group at a time: a file gives full batches, and a live pipe prompt answers. */
export async function* readLines(file: string): AsyncGenerator<string[]> {
  let unfinished = '';
  let afterReturn = false;
  for await (const piece of readPieces(file)) {
    const lines = (afterReturn ? piece.replace(/^\n/, '') : piece).split(/\r\n?|\n/);
    afterReturn = piece.endsWith('\r');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (lines.length) yield lines;
  }
  if (unfinished) yield [unfinished];
}

/** Parses each line that is not blank. The records before a bad line are given before its error. */
export async function* readRecords<Record>(
  file: string,
  parse: (line: string) => Record,
): AsyncGenerator<Record[]> {
  let number = 0;
  for await (const lines of readLines(file)) {
    const records: Record[] = [];
    for (const line of lines) {
      number++;
      try {
        if (line.trim()) records.push(parse(line));
      } catch (cause) {
        yield records;
        throw new Error(`${nameOf(file)}, line ${number}: ${(cause as Error).message}`, { cause });
      }
    }
    yield records;
  }
}

export async function readLabelled(file: string): Promise<Marked[]> {
  requireFiles([file]);
  const groups: Marked[][] = [];
  for await (const group of readRecords(file, fromJsonl)) groups.push(group);
  const documents = groups.flat();
  if (!documents.length) throw new Error(`${nameOf(file)} has no records.`);
  return documents;
}
