import type { HeadDescription } from '../model/head.ts';
import { fold } from '../text/fold.ts';
import { SPECIAL_PIECES, Tokenizer } from '../text/tokenizer.ts';

/** With more, a `blstm-am` head for three labels would pass 2 MB. */
export const MOST_PIECES = 5000;

/**
 * The commonest characters of `texts`, as the tokenizer reads them. Those seen once are left out, so that [UNK] is
 * trained. Each key of `variants` counts as its value.
 */
export function vocabularyOf(
  texts: string[],
  variants: Record<string, string> = {},
): Required<Pick<HeadDescription, 'vocabulary' | 'variants'>> {
  const variantsIn = (pieces: string[]): Record<string, string> => {
    const known = new Set(pieces);
    return Object.fromEntries(Object.entries(variants).filter(([, piece]) => known.has(piece)));
  };
  const folded = [...new Set(texts.join(''))].flatMap((character) => [...fold(character)]);
  const characters = new Set(folded.map((character) => variants[character] ?? character));
  const candidates = [
    ...SPECIAL_PIECES,
    ...[...characters].flatMap((character) => [character, `##${character}`]),
  ];

  const tokenizer = new Tokenizer(candidates, variantsIn(candidates));
  const counts = new Int32Array(candidates.length);
  for (const text of texts) for (const { id } of tokenizer.tokenize(text)) counts[id]++;
  const common = [...candidates.keys()]
    .filter((id) => id >= SPECIAL_PIECES.length && counts[id] > 1)
    .sort((a, b) => counts[b] - counts[a]);
  const vocabulary = [...SPECIAL_PIECES, ...common.map((id) => candidates[id])].slice(0, MOST_PIECES);
  return { vocabulary, variants: variantsIn(vocabulary) };
}
