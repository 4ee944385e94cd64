/** The kernels are built with relaxed SIMD, and without it for the browsers that lack it. */
export type KernelBuild = 'relaxed' | 'plain';

/** What a helper thread needs to join the pool. */
export interface ThreadSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  scratch: number;
}

/** The parts of the WebAssembly engine that differ between a browser and Node. */
export interface WasmHost {
  /** How many threads to compute on, the calling one included. */
  threads: number;
  /** Keeps to the plain build, which rounds far more finely. */
  plain?: boolean;
  readKernels(build: KernelBuild): Promise<Uint8Array>;
  /** Starts a thread that calls `serveJobs(setup)`, and returns the way to end it. */
  startThread(setup: ThreadSetup): () => void;
}
