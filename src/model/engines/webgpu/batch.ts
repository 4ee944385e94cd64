import type { Batch } from '../../ops.ts';
import type { BatchSize } from './graph.ts';

const HEADER_WORDS = 1;
const TOKEN_WORDS = 3;
const SMALLEST_BUCKET = 64;

export function batchWords(tokens: number): number {
  return HEADER_WORDS + TOKEN_WORDS * tokens;
}

/** A batch as the struct in shaders/batch.wgsl, and its starts. */
export function encodeBatch({ ids, starts }: Batch): [Uint32Array, Int32Array] {
  const words = new Uint32Array(batchWords(ids.length));
  words[0] = ids.length;
  for (let token = 0, sequence = 0; token < ids.length; token++) {
    if (token === starts[sequence + 1]) sequence++;
    words.set([ids[token], starts[sequence], starts[sequence + 1]], batchWords(token));
  }
  return [words, starts];
}

export function sizeOfBatch({ ids, starts }: Batch): BatchSize {
  return { tokens: ids.length, sequences: starts.length - 1 };
}

/** Powers of two, so that all buckets together need less than twice the memory of the largest. */
export function bucketOf({ ids }: Batch): number {
  return Math.max(SMALLEST_BUCKET, 2 ** Math.ceil(Math.log2(ids.length)));
}
