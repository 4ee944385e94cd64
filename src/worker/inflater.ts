import { transfer } from 'comlink';
import { readUpTo } from '../tagger/download.ts';

const ignore = (): undefined => undefined;

/** Inflates one file from its parts, as they arrive. It may be called across threads. */
export class Inflater {
  private readonly stream = new DecompressionStream('deflate');
  private readonly writer = this.stream.writable.getWriter();
  private whole?: Promise<Uint8Array | undefined>;

  /** Pages that are never written to cost nothing, so `limit` may be generous. */
  open(limit: number): void {
    this.whole = readUpTo(this.stream.readable, limit).catch(ignore);
  }

  write(part: Uint8Array): void {
    this.writer.write(part as Uint8Array<ArrayBuffer>).catch(ignore);
  }

  /** Undefined if the parts were not one whole zlib stream. */
  async close(): Promise<Uint8Array | undefined> {
    this.writer.close().catch(ignore);
    const bytes = await this.whole;
    return bytes && transfer(bytes, [bytes.buffer]);
  }
}
