import kernelsUrl from '../../dist/kernels.wasm?url';
import { download } from '../tagger/download.ts';
import type { Platform } from '../tagger/local-tagger.ts';

/** More threads than this gain little on one batch, and would crowd out the page. */
const MOST_THREADS = 8;

/** `pageUrl` is what relative URLs start from; a worker's own address would surprise the caller. */
export function browserPlatform(pageUrl: string, weightsUrl: string): Platform {
  const folder = new URL(weightsUrl.replace(/\/?$/, '/'), pageUrl);
  return {
    readBuiltIn: (file, options) => download(new URL(file, folder), options),
    read: (location) => download(new URL(location, pageUrl)),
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
      compileKernels: async () =>
        WebAssembly.compile((await download(kernelsUrl)) as Uint8Array<ArrayBuffer>),
      startThread(setup) {
        const worker = new Worker(new URL('./thread.ts', import.meta.url), { type: 'module' });
        worker.postMessage(setup);
        return () => worker.terminate();
      },
    },
  };
}
