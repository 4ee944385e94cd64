import type { Batch } from '../../ops.ts';

const HEADER_WORDS = 1;
const TOKEN_WORDS = 3;

export function batchWords(tokens: number): number {
  return HEADER_WORDS + TOKEN_WORDS * tokens;
}

/** A batch as the struct in shaders/batch.wgsl. */
export function encodeBatch({ ids, starts }: Batch): Uint32Array {
  const words = new Uint32Array(batchWords(ids.length));
  words[0] = ids.length;
  for (let token = 0, sequence = 0; token < ids.length; token++) {
    if (token === starts[sequence + 1]) sequence++;
    words.set([ids[token], starts[sequence], starts[sequence + 1]], batchWords(token));
  }
  return words;
}
