import { Arena } from './arena.ts';
import type { WasmHost } from './host.ts';
import { BOARD_BYTES, JobBoard, SCRATCH_BYTES } from './jobs.ts';

/** The kernels, their memory and their threads. */
export interface Runtime {
  arena: Arena;
  jobs: JobBoard;
  dispose(): void;
}

export async function startRuntime(host: WasmHost): Promise<Runtime> {
  const module = await host.compileKernels();
  const arena = new Arena();
  arena.reserve(BOARD_BYTES);
  const [own, ...others] = Array.from({ length: host.threads }, () => ({
    module,
    memory: arena.memory,
    scratch: arena.reserve(SCRATCH_BYTES),
  }));
  const jobs = await JobBoard.join(own);
  const stops = others.map((setup) => host.startThread(setup));
  return { arena, jobs, dispose: () => stops.forEach((stop) => stop()) };
}
