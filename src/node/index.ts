import { LocalTagger } from '../tagger/local-tagger.ts';
import type { Tagger, TaggerOptions } from '../tagger/types.ts';
import { nodePlatform } from './platform.ts';

export type * from '../tagger/public-types.ts';

/** Loads a model into this process. On first use, the base backbone is downloaded. */
export function createTagger(options?: TaggerOptions): Promise<Tagger> {
  return LocalTagger.create(nodePlatform, options);
}
