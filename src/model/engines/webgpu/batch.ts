import type { Batch } from '../../ops.ts';
import type { BatchSize } from './graph.ts';

const HEADER_WORDS = 1;
const TOKEN_WORDS = 3;
export const SMALLEST_BUCKET = 64;
const TOKEN_STEP = 8;

export function batchWords(tokens: number): number {
  return HEADER_WORDS + TOKEN_WORDS * tokens;
}

/** What dispatches that are encoded ahead cover, so that they serve several lengths. The padding is in no sequence. */
export function paddedTokens(tokens: number): number {
  return Math.ceil(tokens / TOKEN_STEP) * TOKEN_STEP;
}

/** A batch as the struct in shaders/batch.wgsl, its starts, and its count of tokens. */
export function encodeBatch({ ids, starts }: Batch): [Uint32Array, Int32Array, Uint32Array] {
  const words = new Uint32Array(batchWords(paddedTokens(ids.length)));
  words[0] = ids.length;
  for (let token = 0, sequence = 0; token < ids.length; token++) {
    if (token === starts[sequence + 1]) sequence++;
    const at = batchWords(token);
    words[at] = ids[token];
    words[at + 1] = starts[sequence];
    words[at + 2] = starts[sequence + 1];
  }
  return [words, starts, words.subarray(0, HEADER_WORDS)];
}

export function sizeOfBatch({ ids, starts }: Batch): BatchSize {
  return { tokens: ids.length, sequences: starts.length - 1 };
}

/** Powers of two, so that all buckets together need less than twice the memory of the largest. */
export function bucketOf({ ids }: Batch): number {
  return Math.max(SMALLEST_BUCKET, 2 ** Math.ceil(Math.log2(ids.length)));
}
