import type { Thresholds } from '../../tagger/decode.ts';
import { LocalTagger, type Platform } from '../../tagger/local-tagger.ts';
import type { TaggerOptions } from '../../tagger/types.ts';

// The probabilities were chosen on dev data.

export const LIKELY = 0.3;
/** A guess below this is hidden where it stands, but never looked for elsewhere: it may be an ordinary word. */
export const PLAUSIBLE = 0.05;
/** From here up to `PLAUSIBLE`, a guess must also look like a name. */
const FAINT = 0.003;

/** `resume` knows forms and table rows, but is sure of too much in other text. */
const HEADS: Record<string, Thresholds> = {
  general: { PER: [FAINT, PLAUSIBLE, LIKELY], ORG: [FAINT, PLAUSIBLE, LIKELY], LOC: [2 * PLAUSIBLE] },
  resume: { NAME: [0.9] },
};

/** The tagger that `findDetails` needs. */
export function openHeads(
  platform: Platform,
  options: Omit<TaggerOptions, 'model'> = {},
): Promise<LocalTagger> {
  return LocalTagger.create(platform, { ...options, model: Object.keys(HEADS) }, Object.values(HEADS));
}
