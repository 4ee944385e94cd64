import { Arena } from './arena.ts';
import type { WasmHost } from './host.ts';
import { BOARD_BYTES, JobBoard, SCRATCH_BYTES } from './jobs.ts';
import { Panels } from './panels.ts';

/** The kernels, their memory and their threads. */
export interface Runtime {
  arena: Arena;
  jobs: JobBoard;
  /** Only with relaxed SIMD. */
  panels?: Panels;
  dispose(): void;
}

export async function startRuntime(host: WasmHost): Promise<Runtime> {
  const relaxed = (await host.readKernels('relaxed')) as Uint8Array<ArrayBuffer>;
  const isRelaxed = !host.plain && WebAssembly.validate(relaxed);
  const bytes = isRelaxed ? relaxed : ((await host.readKernels('plain')) as Uint8Array<ArrayBuffer>);
  const module = await WebAssembly.compile(bytes);
  const arena = new Arena();
  arena.reserve(BOARD_BYTES);
  const [own, ...others] = Array.from({ length: host.threads }, () => ({
    module,
    memory: arena.memory,
    scratch: arena.reserve(SCRATCH_BYTES),
  }));
  const jobs = await JobBoard.join(own);
  const stops = others.map((setup) => host.startThread(setup));
  const panels = isRelaxed ? new Panels(arena, jobs) : undefined;
  return { arena, jobs, panels, dispose: () => stops.forEach((stop) => stop()) };
}
