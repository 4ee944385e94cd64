/**
 * Kernels block their thread, so a loop over them awaits this to let in a cancel or a signal.
 * It uses a message, since browsers delay repeated timers.
 */
export async function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(undefined);
  });
  port1.close();
}
