import { SPECIAL_PIECES, Tokenizer } from '../src/text/tokenizer.ts';

/**
 * The pieces that Chinese text uses, with one entry for all forms of a Han character: the simplified
 * form where there is one. `variants` leads from each other form to that entry.
 */
export function trimVocabulary(
  pieces: string[],
  simplified: Map<string, string>,
): { vocabulary: string[]; variants: Record<string, string> } {
  const known = new Set(pieces);
  const forms = new Map<string, string[]>();
  for (const [traditional, simple] of simplified)
    forms.set(simple, [...(forms.get(simple) ?? [simple]), traditional]);
  const variants: Record<string, string> = {};
  for (const group of forms.values()) {
    const entry = group.find((form) => known.has(form));
    for (const form of group) if (entry && form !== entry) variants[form] ??= entry;
  }

  const tokenizer = new Tokenizer(pieces);
  // The Han pieces that continue a word are never given, and the Japanese words are not worth their bytes.
  const isUseful = (piece: string, id: number): boolean =>
    /^(##)?[a-z0-9]+$|^##(?!\p{Script=Han})\p{L}$/u.test(piece) ||
    (piece.length === 1 && tokenizer.tokenize(piece)[0]?.id === id);
  const targets = new Set(Object.values(variants));
  const vocabulary = pieces.filter(
    (piece, id) =>
      SPECIAL_PIECES.includes(piece) || targets.has(piece) || (!(piece in variants) && isUseful(piece, id)),
  );
  return { vocabulary, variants };
}
