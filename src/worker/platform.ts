import { transfer, type Remote } from 'comlink';
import { backboneFile, DEFLATED, MOST_INFLATION } from '../tagger/catalogue.ts';
import { download, downloadPinned, type DownloadOptions } from '../tagger/download.ts';
import type { Platform } from '../tagger/local-tagger.ts';
import { Inflater } from './inflater.ts';
import type { Locations, WeightFile } from './protocol.ts';
import { startWorker } from './start-worker.ts';
import { WeightCache } from './weight-cache.ts';

/** More threads than this gain little on one batch, and would crowd out the page. */
const MOST_THREADS = 8;

export interface BrowserPlatform extends Platform {
  /** Downloads are put to use while the cache is still taking them. This resolves once it has, or has failed to. */
  stored(): Promise<unknown>;
}

/** For any worker. `locations` come from `locate()`, on the page. Without a spare one, it inflates on its own thread. */
export function browserPlatform(
  { page, kernels, thread, weights }: Locations,
  spareInflater?: () => Remote<Inflater> | undefined,
): BrowserPlatform {
  const opening = WeightCache.open(weights).catch(() => undefined);
  const writes: Promise<void>[] = [];
  // The cache only saves time: without it, or with no room in it, the weights run from memory.
  const readWeights = async (file: WeightFile, options: DownloadOptions): Promise<Uint8Array> => {
    const cache = await opening;
    if (!cache) return downloadPinned(file.url, file, options);
    const stored = await cache.read(file);
    if (stored) {
      options.onPart?.(stored);
      return stored;
    }
    const bytes = await cache.download(file, options);
    writes.push(cache.write(file, bytes).catch(() => undefined));
    return bytes;
  };
  return {
    stored: async () => Promise.all([(await opening)?.claimed, ...writes]),
    async readBuiltIn(file, options = {}) {
      if (file.endsWith(DEFLATED))
        return inflated(weights.files[file], spareInflater?.() ?? new Inflater(), (onPart) =>
          readWeights(weights.files[file], { ...options, onPart }),
        );
      return readWeights(weights.files[file], options).catch((cause: Error) => {
        if (file !== backboneFile('base') || options.signal?.aborted) throw cause;
        const advice =
          'The base backbone must be added to this browser first, or hosted with the other weights.';
        throw new Error(`${advice} ${cause.message}`, { cause });
      });
    },
    read: (location, options) => download(new URL(location, page), options),
    gpu: () => Promise.resolve(navigator.gpu),
    wasm: {
      // Only an isolated page may share memory with other threads.
      threads: crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1,
      readKernels: (build) => download(kernels[build]),
      startThread(setup) {
        const worker = startWorker(thread);
        worker.postMessage(setup);
        return () => worker.terminate();
      },
    },
  };
}

/** Inflates the parts while `read` is still getting the rest. Its own errors come first, since they say more. */
async function inflated(
  { name, bytes }: WeightFile,
  inflater: Inflater | Remote<Inflater>,
  read: (onPart: (part: Uint8Array) => void) => Promise<unknown>,
): Promise<Uint8Array> {
  void inflater.open(MOST_INFLATION * bytes);
  await read((part) => void inflater.write(transfer(part, [part.buffer])));
  const whole = await inflater.close();
  if (!whole) throw new Error(`${name} is damaged or cut short. Get it again.`);
  return whole;
}
