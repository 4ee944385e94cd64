/** Settles as `work` does, or rejects with the reason of the first of `signals` to abort. */
export async function abortable<Result>(
  work: Promise<Result>,
  ...signals: (AbortSignal | undefined)[]
): Promise<Result> {
  const settled = new AbortController();
  try {
    return await new Promise<Result>((resolve, reject) => {
      work.then(resolve, reject);
      for (const signal of signals) {
        signal?.throwIfAborted();
        signal?.addEventListener('abort', () => reject(signal.reason as Error), { signal: settled.signal });
      }
    });
  } finally {
    settled.abort();
  }
}
