// The entry of the worker that reads and writes files, so that the page stays usable and can give up on one.
import type { Output } from '../formats/catalogue.ts';
import { readDictionary, readSource, unpackSource } from '../formats/read.ts';
import type { Entry } from '../formats/types.ts';
import { writeEntries } from '../formats/write.ts';
import { writeTable } from '../formats/write-table.ts';
import { offer } from './offer.ts';

const service = {
  readSource,
  unpackSource,
  readDictionary,
  async write(format: Output, entries: Entry[]): Promise<{ file: Blob; problems: string[] }> {
    const problems: string[] = [];
    const file = await blobOf(writeEntries(format, entries, (problem) => problems.push(problem)));
    return { file, problems };
  },
  writeTable: (...request: Parameters<typeof writeTable>): Promise<Blob> => blobOf(writeTable(...request)),
};

async function blobOf(pieces: AsyncIterable<string | Uint8Array>): Promise<Blob> {
  const parts: BlobPart[] = [];
  for await (const piece of pieces) parts.push(piece as BlobPart);
  return new Blob(parts);
}

export type FileService = typeof service;

offer(service);
