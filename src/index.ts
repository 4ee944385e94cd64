import type { Tagger, TaggerOptions } from './tagger/types.ts';
import { WorkerTagger } from './worker/worker-tagger.ts';

export type * from './tagger/public-types.ts';

/** Loads a model into a Web Worker. No text leaves the browser. */
export function createTagger(options?: TaggerOptions): Promise<Tagger> {
  return WorkerTagger.create(options);
}
