import { readSource, unpackSource } from '../../src/formats/read.ts';
import { writeEntries } from '../../src/formats/write.ts';
import { readFiles } from '../../src/worker/read-files.ts';

export const read = (name, contents, options?) => readSource({ name, bytes: Buffer.from(contents) }, options);

export async function write(format, entries, problems = []) {
  const parts = [];
  for await (const part of writeEntries(format, entries, (problem) => problems.push(problem)))
    parts.push(Buffer.from(part));
  return Buffer.concat(parts);
}

export const reader = { read: readSource, unpack: unpackSource, end() {} };

/** `files` maps names to contents. */
export async function readAll(files, through = reader, options?) {
  const inputs = Object.entries(files).map(([name, contents]) => ({
    name,
    size: contents.length,
    bytes: async () => Buffer.from(contents),
  }));
  const outcomes = [];
  for await (const outcome of readFiles(inputs, through, options)) outcomes.push(outcome);
  return outcomes;
}

export const textsOf = ({ entries }) => entries.map(({ text }) => text);

export const spansOf = ({ entries }) =>
  entries.flatMap(({ text, entities }) =>
    entities.map(({ start, end, label }) => `${label} ${text.slice(start, end)}`),
  );

/** Node has no encoder for the legacy encodings, so this inverts the decoder. */
export function encode(text, encoding) {
  const decoder = new TextDecoder(encoding);
  const codes = new Map();
  for (let lead = 0xa1; lead < 0xf8; lead++)
    for (let trail = 0x40; trail < 0xff; trail++)
      codes.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
  return Buffer.from([...text].flatMap((character) => codes.get(character) ?? character.charCodeAt(0)));
}
