import type { Engine } from '../../ops.ts';
import type { Matrix } from './arena.ts';
import type { WasmHost } from './host.ts';
import { nextTask } from './next-task.ts';
import { WasmOps } from './ops.ts';
import { startRuntime } from './runtime.ts';

/** A pause before every batch would add a twentieth to one sentence's time. */
const LONGEST_BUSY_MS = 40;

export async function createWasmEngine(host: WasmHost): Promise<Engine<Matrix>> {
  const runtime = await startRuntime(host);
  const { arena, panels } = runtime;
  let busyMs = 0;
  return {
    info: { name: 'wasm', threads: host.threads },
    batchTokens: 256 * Math.min(host.threads, 4),
    upload: (tensor) => (panels ?? arena).upload(tensor),
    compile: (network) => ({
      async run(batch) {
        if (busyMs > LONGEST_BUSY_MS) {
          busyMs = 0;
          await nextTask();
        }
        const start = performance.now();
        const outputs = arena.borrow(() =>
          network(new WasmOps(runtime, batch)).map((out) => arena.view(out).slice()),
        );
        busyMs += performance.now() - start;
        return outputs;
      },
      dispose: () => undefined,
    }),
    dispose: () => runtime.dispose(),
  };
}
