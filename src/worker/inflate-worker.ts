// Inflates one file, on a thread of its own, while the worker that asked goes on to fetch, check and store it.
import { expose, transfer } from 'comlink';
import { readUpTo } from '../tagger/download.ts';

const { readable, writable } = new DecompressionStream('deflate');
const writer = writable.getWriter();
const ignore = (): undefined => undefined;
let whole: Promise<Uint8Array | undefined>;

const inflater = {
  /** Pages that are never written to cost nothing, so `limit` may be generous. */
  open(limit: number): void {
    whole = readUpTo(readable, limit).catch(ignore);
  },
  write(part: Uint8Array): void {
    writer.write(part as Uint8Array<ArrayBuffer>).catch(ignore);
  },
  /** Undefined if the parts were not one whole zlib stream. */
  async close(): Promise<Uint8Array | undefined> {
    writer.close().catch(ignore);
    const bytes = await whole;
    return bytes && transfer(bytes, [bytes.buffer]);
  },
};

export type Inflater = typeof inflater;

expose(inflater);
