import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { WasmHost } from '../model/engines/wasm/host.ts';
import { packageFile } from './package-files.ts';

export const nodeWasmHost: WasmHost = {
  threads: availableParallelism(),
  compileKernels: async () => WebAssembly.compile(await readFile(packageFile('dist/kernels.wasm'))),
  startThread(setup) {
    // The parent's flags, such as --input-type, may not suit a worker.
    const worker = new Worker(packageFile('dist/node/thread.js'), { workerData: setup, execArgv: [] });
    worker.unref();
    return () => void worker.terminate();
  },
};
