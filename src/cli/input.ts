// Text as it arrives, in constant memory; and labelled data.
import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { isGzipped } from '../formats/catalogue.ts';
import { decodePieces } from '../formats/encoding.ts';
import { failureIn, Refusal } from '../formats/problems.ts';
import type { Entry } from '../formats/types.ts';
import { LINE_END } from '../text/sentences.ts';
import type { Marked } from '../text/span.ts';
import { nameOf, readDocuments, requireFiles, STANDARD_INPUT } from './documents.ts';

function open(file: string): Readable {
  if (file === STANDARD_INPUT) return process.stdin;
  // An error in either stream reaches the reader of the last.
  return isGzipped(file)
    ? pipeline(createReadStream(file), createGunzip(), () => undefined)
    : createReadStream(file);
}

async function* readPieces(file: string, checkLength?: (length: number) => void): AsyncGenerator<string> {
  let length = 0;
  try {
    for await (const piece of decodePieces(open(file))) {
      checkLength?.((length += piece.length));
      if (piece) yield piece;
    }
  } catch (cause) {
    throw failureIn(nameOf(file), cause);
  }
}

/** `checkLength` hears how much has been read, and may throw. */
export async function readText(file: string, checkLength?: (length: number) => void): Promise<string> {
  let text = '';
  for await (const piece of readPieces(file, checkLength)) text += piece;
  return text;
}

/** The lines that have arrived, a group at a time: a file gives full batches, and a live pipe prompt answers. */
export async function* readLines(file: string): AsyncGenerator<string[]> {
  let unfinished = '';
  let afterReturn = false;
  for await (const piece of readPieces(file)) {
    const lines = (afterReturn ? piece.replace(/^\n/, '') : piece).split(LINE_END);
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
        throw failureIn(nameOf(file), new Refusal(`line ${number}`, (cause as Error).message, { cause }));
      }
    }
    yield records;
  }
}

/** The checked records of a file, a folder or a zip. Any file that cannot be read ends the command. */
export async function readLabelled(path: string, acceptPredictions = false): Promise<Marked[]> {
  requireFiles([path]);
  const fail = (message: string): never => {
    throw new Error(message);
  };
  const isUsable = ({ checked }: Entry): boolean => checked ?? false;
  const documents: Marked[] = [];
  for await (const { file, entries } of readDocuments([path], {}, fail)) {
    const usable =
      acceptPredictions && entries.some(({ entities }) => entities.length)
        ? entries
        : entries.filter(isUsable);
    if (usable.length < entries.length)
      console.error(
        `${file}: ${entries.length - usable.length} of ${entries.length} records are unlabelled or a model's output, and are left out. --accept-predictions takes a model's.`,
      );
    for (const { text, entities, complete } of usable)
      documents.push({
        text,
        // An accepted prediction counts, though it was marked as unchecked.
        complete: entities.length && !complete?.length ? undefined : complete,
        entities: entities.map(({ start, end, label }) => ({ start, end, label })),
      });
  }
  return documents.length ? documents : fail(`${nameOf(path)} has no records that a person has labelled.`);
}
