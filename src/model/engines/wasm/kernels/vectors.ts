// Steps on f32 vectors that several kernels share. Every `bytes` is a multiple of 16.
import { exp, maxLane, mulAdd, splat, sumLanes } from './math';
import { accumulate, loadWeights, totals, weightsStep } from './products';

export function sequenceStart(starts: usize, sequence: usize): usize {
  return load<u32>(starts + 4 * sequence);
}

export function copy(out: usize, source: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) v128.store(out + i, v128.load(source + i));
}

export function clear(out: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) v128.store(out + i, splat(0));
}

export function addAt(address: usize, x: v128): void {
  v128.store(address, f32x4.add(v128.load(address), x));
}

export function add(out: usize, source: usize, bytes: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) addAt(out + i, v128.load(source + i));
}

/**
 * `out[r] = matrix[r] · x`, in whole groups of four results. `M` is f32, or i8 against an int16 `x` for int32
 * results. `bytes` is the size of `x`.
 */
export function dotRows<M>(
  out: usize,
  matrix: usize,
  stride: usize,
  rows: usize,
  x: usize,
  bytes: usize,
): void {
  const last = matrix + (rows - 1) * stride;
  for (let row: usize = 0; row < rows; row += 4) {
    let row0 = matrix + row * stride;
    let row1 = min(row0 + stride, last);
    let row2 = min(row1 + stride, last);
    let row3 = min(row2 + stride, last);
    let sum0 = splat(0),
      sum1 = sum0,
      sum2 = sum0,
      sum3 = sum0;
    for (let at = x; at < x + bytes; at += 16) {
      const part = v128.load(at);
      sum0 = accumulate<M>(part, loadWeights<M>(row0), sum0);
      sum1 = accumulate<M>(part, loadWeights<M>(row1), sum1);
      sum2 = accumulate<M>(part, loadWeights<M>(row2), sum2);
      sum3 = accumulate<M>(part, loadWeights<M>(row3), sum3);
      row0 += weightsStep<M>();
      row1 += weightsStep<M>();
      row2 += weightsStep<M>();
      row3 += weightsStep<M>();
    }
    v128.store(out + 4 * row, totals<M>(sum0, sum1, sum2, sum3));
  }
}

/** `out = Σ_r weights[r] · matrix[r]`. */
export function mixRows(
  out: usize,
  matrix: usize,
  stride: usize,
  rows: usize,
  weights: usize,
  bytes: usize,
): void {
  let i: usize = 0;
  for (; i + 64 <= bytes; i += 64) {
    let sum0 = splat(0),
      sum1 = sum0,
      sum2 = sum0,
      sum3 = sum0;
    for (let row: usize = 0, at = matrix + i; row < rows; row++, at += stride) {
      const weight = v128.load32_splat(weights + 4 * row);
      sum0 = mulAdd(v128.load(at), weight, sum0);
      sum1 = mulAdd(v128.load(at, 16), weight, sum1);
      sum2 = mulAdd(v128.load(at, 32), weight, sum2);
      sum3 = mulAdd(v128.load(at, 48), weight, sum3);
    }
    v128.store(out + i, sum0);
    v128.store(out + i, sum1, 16);
    v128.store(out + i, sum2, 32);
    v128.store(out + i, sum3, 48);
  }
  for (; i < bytes; i += 16) {
    let sum = splat(0);
    for (let row: usize = 0; row < rows; row++) {
      sum = mulAdd(v128.load(matrix + row * stride + i), v128.load32_splat(weights + 4 * row), sum);
    }
    v128.store(out + i, sum);
  }
}

/** Replaces `count` scores by the softmax of `scale` times them. It overwrites up to four values after them. */
export function softmax(scores: usize, count: usize, scale: f32): void {
  const end = scores + 4 * count;
  v128.store(end, splat(-Infinity));
  let highest = splat(-Infinity);
  for (let at = scores; at < end; at += 16) highest = f32x4.pmax(highest, v128.load(at));
  highest = splat(maxLane(highest));
  let sum = splat(0);
  for (let at = scores; at < end; at += 16) {
    const weight = exp(f32x4.mul(f32x4.sub(v128.load(at), highest), splat(scale)));
    v128.store(at, weight);
    sum = f32x4.add(sum, weight);
  }
  const share = splat(1 / sumLanes(sum));
  for (let at = scores; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), share));
}
