// Browsers look for finished GPU work on a timer, and also whenever the page asks something of the GPU.

const BROWSER = typeof navigator === 'undefined' ? '' : navigator.userAgent;

/** Chromium's timer fires after 2 ms and then every 1 ms, which is little beside work that takes longer than this. */
const CHROMIUM_NUDGING_MS = 5;

/** Keeps the browser looking, until the function that it returns is called. */
export function nudge(device: GPUDevice, browser = BROWSER): () => void {
  if (browser.includes('Firefox')) {
    // Its timer fires every 100 ms.
    const timer = setInterval(() => device.queue.submit([]), 1);
    return () => clearInterval(timer);
  }
  let deadline = browser.includes('Chrome') ? performance.now() + CHROMIUM_NUDGING_MS : 0;
  const askAgain = (): void => {
    if (performance.now() >= deadline) return;
    // The cheapest question that has an answer. Waiting for each keeps them from piling up.
    device.pushErrorScope('validation');
    device.popErrorScope().then(askAgain, () => undefined);
  };
  askAgain();
  return () => (deadline = 0);
}
