import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { WasmHost } from '../model/engines/wasm/host.ts';
import { packageFile } from './package-files.ts';

export const nodeWasmHost: WasmHost = {
  threads: availableParallelism(),
  readKernels(build) {
    // Node 20 has relaxed SIMD only behind this flag.
    if (process.version.startsWith('v20.')) setFlagsFromString('--experimental-wasm-relaxed-simd');
    return readFile(packageFile(`dist/kernels-${build}.wasm`));
  },
  startThread(setup) {
    // The parent's flags, such as --input-type, may not suit a worker.
    const worker = new Worker(packageFile('dist/node/thread.js'), { workerData: setup, execArgv: [] });
    worker.unref();
    return () => void worker.terminate();
  },
};
