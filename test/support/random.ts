import { packBatch, type Batch } from '../../src/model/ops.ts';
import { sizeOf, type FloatTensor } from '../../src/model/weights/tensor.ts';
import { Random } from '../../src/train/random.ts';

export const seeded = (seed: number): Random => new Random(seed);

/** Uniform within `spread` of `centre`. */
export function randomTensor(random: Random, shape: number[], spread = 1, centre = 0): FloatTensor {
  const values = Float32Array.from(
    { length: sizeOf(shape) },
    () => centre + spread * (2 * random.next() - 1),
  );
  return { shape, values };
}

export function randomSequences(random: Random, lengths: number[], vocabulary: number): number[][] {
  return lengths.map((length) => Array.from({ length }, () => random.below(vocabulary)));
}

export function randomBatch(random: Random, lengths: number[], vocabulary: number): Batch {
  return packBatch(randomSequences(random, lengths, vocabulary));
}
