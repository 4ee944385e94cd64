import type { Marked } from '../text/span.ts';
import { fromJsonl, isJsonl, labellerOf, textFromJsonl } from './jsonl.ts';

/** A tab holds a document's text several times over. */
const MOST_BYTES = 100e6;

export interface Imported {
  documents: Marked[];
  /** Who gave the entities. A model's are left out, since nobody has checked them. */
  labeller?: 'person' | 'model';
}

/** Reads our JSONL or plain text, gzipped or not. */
export async function importFile(file: File): Promise<Imported> {
  const text = await textOf(file);
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  if (!isJsonl(file.name)) return { documents: [{ text: text.replace(/\r\n?/g, '\n'), entities: [] }] };

  const lines = text.split(/\r\n?|\n/);
  const records = <Record>(parse: (line: string) => Record): Record[] =>
    lines.flatMap((line, i) => {
      try {
        return line.trim() ? [parse(line)] : [];
      } catch (cause) {
        throw new Error(`${file.name}, line ${i + 1}: ${(cause as Error).message}`, { cause });
      }
    });
  const labellers = records(labellerOf);
  const labeller = labellers.includes('model') ? 'model' : labellers.find(Boolean);
  const read =
    labeller === 'person' ? fromJsonl : (line: string) => ({ text: textFromJsonl(line), entities: [] });
  return { documents: records(read), labeller };
}

/** Unpacks it if its name ends in `.gz`. */
export async function textOf(file: File, mostBytes = MOST_BYTES): Promise<string> {
  const stream = /\.gz$/i.test(file.name)
    ? file.stream().pipeThrough(new DecompressionStream('gzip'))
    : file.stream();
  const reader = stream.getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: Boolean(bytes) });
    } catch (cause) {
      throw new Error('it is not UTF-8 text. Save it as UTF-8', { cause });
    }
  };
  try {
    let [text, size] = ['', 0];
    for (let part; (part = (await reader.read()).value); text += decode(part)) {
      if (Math.max(file.size, (size += part.length)) > mostBytes)
        throw new Error(`it holds over ${mostBytes / 1e6} MB`);
    }
    return text + decode();
  } catch (cause) {
    throw new Error(`Could not read ${file.name}: ${(cause as Error).message.replace(/\.$/, '')}.`, {
      cause,
    });
  }
}
