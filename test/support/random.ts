import { packBatch, type Batch } from '../../src/model/ops.ts';
import { sizeOf, type FloatTensor } from '../../src/model/weights/tensor.ts';

/** Numbers in [0, 1). */
export type Random = () => number;

/** A linear congruential generator with the constants of Numerical Recipes. */
export function seeded(seed: number): Random {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Uniform within `spread` of `centre`. */
export function randomTensor(random: Random, shape: number[], spread = 1, centre = 0): FloatTensor {
  const values = Float32Array.from({ length: sizeOf(shape) }, () => centre + spread * (2 * random() - 1));
  return { shape, values };
}

export function randomSequences(random: Random, lengths: number[], vocabulary: number): number[][] {
  return lengths.map((length) => Array.from({ length }, () => Math.floor(random() * vocabulary)));
}

export function randomBatch(random: Random, lengths: number[], vocabulary: number): Batch {
  return packBatch(randomSequences(random, lengths, vocabulary));
}
