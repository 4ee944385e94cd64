// A worker's calls that the page can cancel by their ids.

const running = new Map<number, AbortController>();

export async function untilCancelled<Result>(
  id: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  running.set(id, controller);
  try {
    return await work(controller.signal);
  } finally {
    running.delete(id);
  }
}

export function cancel(id: number): void {
  running.get(id)?.abort();
}
