import type { Engine } from '../../ops.ts';
import type { Matrix } from './arena.ts';
import type { WasmHost } from './host.ts';
import { nextTask } from './next-task.ts';
import { WasmOps } from './ops.ts';
import { startRuntime } from './runtime.ts';

export async function createWasmEngine(host: WasmHost): Promise<Engine<Matrix>> {
  const runtime = await startRuntime(host);
  const { arena, panels } = runtime;
  return {
    info: { name: 'wasm', threads: host.threads },
    batchTokens: 256 * Math.min(host.threads, 4),
    upload: (tensor) => (panels ?? arena).upload(tensor),
    compile: (network) => ({
      async run(batch) {
        await nextTask();
        return arena.borrow(() => network(new WasmOps(runtime, batch)).map((out) => arena.view(out).slice()));
      },
      dispose: () => undefined,
    }),
    dispose: () => runtime.dispose(),
  };
}
