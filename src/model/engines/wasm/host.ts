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
  compileKernels(): Promise<WebAssembly.Module>;
  /** Starts a thread that calls `serveJobs(setup)`, and returns the way to end it. */
  startThread(setup: ThreadSetup): () => void;
}
