import { defineElement } from './embed/element.ts';
import { withDictionary } from './tagger/dictionary.ts';
import type { Tagger, TaggerOptions } from './tagger/types.ts';
import { WorkerTagger } from './worker/worker-tagger.ts';

export type { ZhuanmingText } from './embed/element.ts';
export type { EntityDetail, MarkedEntity } from './embed/events.ts';
export { highlight, type Highlighting, type HighlightOptions } from './embed/highlight.ts';
export { configureHighlights } from './embed/shared-tagger.ts';
export type * from './tagger/public-types.ts';

/** Loads a model into a Web Worker. No text leaves the browser. */
export async function createTagger(options?: TaggerOptions): Promise<Tagger> {
  return withDictionary(await WorkerTagger.create(options), options?.dictionary);
}

defineElement();
