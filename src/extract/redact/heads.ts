import type { Thresholds } from '../../tagger/decode.ts';
import { LocalTagger, type Platform } from '../../tagger/local-tagger.ts';
import type { TaggerOptions } from '../../tagger/types.ts';

// The probabilities were chosen on dev data.

export const LIKELY = 0.3;
/** From here up, a guess is taken on the model's word alone. */
export const PLAUSIBLE = 0.05;
/** From here up, it must also look like a name. */
export const FAINT = 0.003;
/** From here up, it must also stand where a name would. Names that are ordinary words, such as 温暖, get no more. */
const TRACE = 0.0003;
/** A run takes in more of its neighbours at each step down, so the steps are small. */
const LEVELS = [TRACE, 3 * TRACE, FAINT, 3 * FAINT, PLAUSIBLE, LIKELY];

/** `resume` knows forms and table rows, but is sure of too much in other text. */
const HEADS: Record<string, Thresholds> = {
  general: { PER: LEVELS, ORG: LEVELS, LOC: [2 * PLAUSIBLE] },
  resume: { NAME: [0.9] },
};

/** The tagger that `findDetails` needs. */
export function openHeads(
  platform: Platform,
  options: Omit<TaggerOptions, 'model'> = {},
): Promise<LocalTagger> {
  return LocalTagger.create(platform, { ...options, model: Object.keys(HEADS) }, Object.values(HEADS));
}
