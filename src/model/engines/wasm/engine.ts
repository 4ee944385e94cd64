import type { Engine } from '../../ops.ts';
import type { Matrix } from './arena.ts';
import type { WasmHost } from './host.ts';
import { WasmOps } from './ops.ts';
import { startRuntime } from './runtime.ts';

export async function createWasmEngine(host: WasmHost): Promise<Engine<Matrix>> {
  const runtime = await startRuntime(host);
  const { arena } = runtime;
  return {
    info: { name: 'wasm', threads: host.threads },
    batchTokens: 256 * Math.min(host.threads, 4),
    upload: (tensor) => arena.upload(tensor),
    compile: (network) => ({
      async run(batch) {
        // A batch blocks this thread, so first let in any message that waits, such as a cancel.
        await nextTask();
        return arena.borrow(() => network(new WasmOps(runtime, batch)).map((out) => arena.view(out).slice()));
      },
      dispose: () => undefined,
    }),
    dispose: () => runtime.dispose(),
  };
}

/** By a message, since browsers delay repeated timers. */
async function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
  port1.close();
}
