// The steps of a dot product with weights of type `W`: f32 against f32, or i8 against int16.
import { mulAdd } from './math';

export function loadWeights<W>(address: usize): v128 {
  return isFloat<W>() ? v128.load(address) : v128.load8x8_s(address);
}

/** The bytes that `loadWeights` reads. */
export function weightsStep<W>(): usize {
  return isFloat<W>() ? 16 : 8;
}

export function accumulate<W>(x: v128, weights: v128, sum: v128): v128 {
  return isFloat<W>() ? mulAdd(x, weights, sum) : i32x4.add(sum, i32x4.dot_i16x8_s(x, weights));
}

/** Finishes four dot products, one in each lane. */
export function totals<W>(a: v128, b: v128, c: v128, d: v128): v128 {
  return isFloat<W>() ? sumEach<f32>(a, b, c, d) : sumEach<i32>(a, b, c, d);
}

function sumEach<T>(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = v128.add<T>(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = v128.add<T>(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return v128.add<T>(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
}
