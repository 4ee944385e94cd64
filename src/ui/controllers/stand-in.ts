import { LITE } from '../../tagger/catalogue.ts';
import type { LoadProgress, Tagger, TaggerOptions } from '../../tagger/types.ts';
import { WorkerTagger } from '../../worker/worker-tagger.ts';

/** How long a download is watched before its pace is believed. */
const WATCH_MS = 300;
const LONG_WAIT_MS = 6000;
/** Past this share, starting again would cost more than a stand-in gives. */
const MOST_TO_DISCARD = 0.15;

/**
 * Creates a tagger. If that will take long, it first gets the small model, and hands it to `onStandIn`.
 * The large download stops meanwhile, or the small one would have a third of the line.
 */
export async function createWithStandIn(
  options: TaggerOptions & { signal: AbortSignal },
  onStandIn: (tagger: Tagger) => void,
): Promise<Tagger> {
  const { signal } = options;
  const slow = new AbortController();
  let first: { loaded: number; time: number } | undefined;
  const onProgress = (progress: LoadProgress): void => {
    options.onProgress?.(progress);
    const { loaded, total } = progress;
    first ??= { loaded, time: performance.now() };
    const spent = performance.now() - first.time;
    const left = (spent * (total - loaded)) / (loaded - first.loaded);
    if (spent > WATCH_MS && left > LONG_WAIT_MS && loaded < MOST_TO_DISCARD * total) slow.abort();
  };
  try {
    return await WorkerTagger.create({
      ...options,
      onProgress,
      signal: AbortSignal.any([signal, slow.signal]),
    });
  } catch (error) {
    if (!slow.signal.aborted) throw error;
  }
  // If this fails, the real model may still come.
  await WorkerTagger.create({ model: LITE, engine: 'wasm', signal }).then(onStandIn, () => undefined);
  return WorkerTagger.create(options);
}
