// The entry of a worker that adds the base backbone. Converting it takes seconds, and over half a gigabyte.
import { baseFromHub } from '../tagger/base-from-hub.ts';
import { backboneFile } from '../tagger/catalogue.ts';
import { faultOf, type Pin } from '../tagger/pin.ts';
import type { LoadOptions } from '../tagger/types.ts';
import { offer, reporter } from './offer.ts';
import type { BaseService } from './protocol.ts';
import { WeightCache } from './weight-cache.ts';

async function fromHub(hub: string, pin: Pin, options: LoadOptions): Promise<Uint8Array> {
  const bytes = await baseFromHub(hub, options).catch((cause: Error) => {
    throw new Error(`${cause.message} Try again, or use a mirror or a file.`, { cause });
  });
  const fault = await faultOf(bytes, pin);
  if (fault) throw new Error(`The converted backbone is ${fault}.`);
  return bytes;
}

async function fromFile(file: File, pin: Pin): Promise<Uint8Array> {
  // A wrong file may be too large to read.
  const bytes = file.size === pin.bytes ? new Uint8Array(await file.arrayBuffer()) : undefined;
  if (bytes && !(await faultOf(bytes, pin))) return bytes;
  throw new Error(
    `${file.name} is damaged, or is not the base backbone. Choose the file that "zhuanming weights base" writes.`,
  );
}

offer<BaseService>({
  async add(id, source, weights) {
    const cache = await WeightCache.open(weights);
    const base = weights.files[backboneFile('base')];
    const bytes = await (typeof source === 'string'
      ? fromHub(source, base, { onProgress: reporter(id) })
      : fromFile(source, base));
    await cache.write(base, bytes);
  },
});
