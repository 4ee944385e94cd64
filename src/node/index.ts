import { withDictionary } from '../tagger/dictionary.ts';
import { LocalTagger } from '../tagger/local-tagger.ts';
import type { Tagger, TaggerOptions } from '../tagger/types.ts';
import { nodePlatform } from './platform.ts';

export type * from '../tagger/public-types.ts';

/** Loads a model into this process. On first use, the base backbone is downloaded. */
export async function createTagger(options?: TaggerOptions): Promise<Tagger> {
  return withDictionary(await LocalTagger.create(nodePlatform, options), options?.dictionary);
}

// A server that renders a page imports the same names as the browser does.

export function configureHighlights(): void {}

export function highlight(): never {
  throw new Error('highlight() needs a browser. Call it once the page is shown, or use createTagger() here.');
}
