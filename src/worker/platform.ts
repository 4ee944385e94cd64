import { backboneFile } from '../tagger/catalogue.ts';
import { download, downloadPinned } from '../tagger/download.ts';
import type { Platform } from '../tagger/local-tagger.ts';
import type { LoadOptions } from '../tagger/types.ts';
import type { Locations, WeightFile } from './protocol.ts';
import { startWorker } from './start-worker.ts';
import { WeightCache } from './weight-cache.ts';

/** More threads than this gain little on one batch, and would crowd out the page. */
const MOST_THREADS = 8;

/** For any worker. `locations` come from `locate()`, on the page. */
export function browserPlatform({ page, kernels, thread, weights }: Locations): Platform {
  const cache = WeightCache.open(weights).catch(() => undefined);
  return {
    async readBuiltIn(file, options = {}) {
      return readWeights(weights.files[file], await cache, options).catch((cause: Error) => {
        if (file !== backboneFile('base') || options.signal?.aborted) throw cause;
        const advice =
          'The base backbone must be added to this browser first, or hosted with the other weights.';
        throw new Error(`${advice} ${cause.message}`, { cause });
      });
    },
    read: (location, options) => download(new URL(location, page), options),
    async inflate(bytes) {
      const deflated = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
      return new Uint8Array(
        await new Response(deflated.pipeThrough(new DecompressionStream('deflate'))).arrayBuffer(),
      );
    },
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

/** The cache only saves time: without it, or with no room in it, the weights run from memory. */
async function readWeights(
  file: WeightFile,
  cache: WeightCache | undefined,
  options: LoadOptions,
): Promise<Uint8Array> {
  if (!cache) return downloadPinned(file.url, file, options);
  const stored = await cache.read(file);
  if (stored) return stored;
  const bytes = await cache.download(file, options);
  await cache.write(file, bytes).catch(() => undefined);
  return bytes;
}
