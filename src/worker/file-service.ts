// The entry of the worker that reads and writes files, so that the page stays usable and can give up on one.
import type { Output } from '../formats/catalogue.ts';
import { readDictionary, readSource, unpackSource } from '../formats/read.ts';
import type { Entry } from '../formats/types.ts';
import { writeEntries } from '../formats/write.ts';
import { offer } from './offer.ts';

const service = {
  readSource,
  unpackSource,
  readDictionary,
  async write(format: Output, entries: Entry[]): Promise<{ file: Blob; problems: string[] }> {
    const problems: string[] = [];
    const parts: BlobPart[] = [];
    for await (const part of writeEntries(format, entries, (problem) => problems.push(problem)))
      parts.push(part as BlobPart);
    return { file: new Blob(parts), problems };
  },
};

export type FileService = typeof service;

offer(service);
