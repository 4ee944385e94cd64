// out = a · bᵀ + bias. Both operands run along the inner dimension, so neither needs repacking.
// A unit is a block of BLOCK_ROWS × BLOCK_COLUMNS, done in tiles of 4 × 2: the most that x86's registers hold.
import { gelu, mulAdd, splat } from './math';
import { accumulate, loadWeights, totals, weightsStep } from './products';
import { scratch } from './scratch';

export const BLOCK_ROWS: usize = 128;
export const BLOCK_COLUMNS: usize = 64;

export function matmulFloat(
  from: usize,
  to: usize,
  out: usize,
  a: usize,
  b: usize,
  bias: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  activate: bool,
): void {
  for (let unit = from; unit < to; unit++)
    block<f32>(unit, out, a, 0, b, 0, bias, rows, columns, depth, activate);
}

/** `a` is int16, its rows padded with zeros to a multiple of 8; `b` is int8. Each has a scale for each row. */
export function matmulInt8(
  from: usize,
  to: usize,
  out: usize,
  a: usize,
  aScales: usize,
  b: usize,
  bScales: usize,
  bias: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  activate: bool,
): void {
  for (let unit = from; unit < to; unit++) {
    block<i8>(unit, out, a, aScales, b, bScales, bias, rows, columns, depth, activate);
  }
}

function block<B>(
  unit: usize,
  out: usize,
  a: usize,
  aScales: usize,
  b: usize,
  bScales: usize,
  bias: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  activate: bool,
): void {
  const across = (columns + BLOCK_COLUMNS - 1) / BLOCK_COLUMNS;
  const top = (unit / across) * BLOCK_ROWS;
  const left = (unit % across) * BLOCK_COLUMNS;
  const bottom = min(top + BLOCK_ROWS, rows);
  const width = min(BLOCK_COLUMNS, columns - left);
  const aStride: usize = isFloat<B>() ? 4 * depth : 2 * ((depth + 7) & ~7);
  const sums = scratch(0);
  const strip = scratch(1);

  for (let row = top; row < bottom; row += 4) {
    const height = min<usize>(4, bottom - row);
    interleave(strip, a + row * aStride, aStride, height);
    tiles<B>(sums, strip, b + left * depth * sizeof<B>(), width, depth);
    finishRows<B>(out, sums, aScales, bScales, bias, row, height, left, width, columns, activate);
  }
}

/** Scales `sums` (4, BLOCK_COLUMNS) if they are integers, adds the bias, and stores them from `row` and `left` on. */
export function finishRows<B>(
  out: usize,
  sums: usize,
  aScales: usize,
  bScales: usize,
  bias: usize,
  row: usize,
  height: usize,
  left: usize,
  width: usize,
  columns: usize,
  activate: bool,
): void {
  for (let r: usize = 0; r < height; r++) {
    const target = out + 4 * ((row + r) * columns + left);
    for (let i: usize = 0; i < 4 * width; i += 16) {
      let y = v128.load(sums + r * 4 * BLOCK_COLUMNS + i);
      if (!isFloat<B>()) {
        const scale = f32x4.mul(
          v128.load32_splat(aScales + 4 * (row + r)),
          v128.load(bScales + 4 * left + i),
        );
        y = f32x4.mul(f32x4.convert_i32x4_s(y), scale);
      }
      if (bias) y = f32x4.add(y, v128.load(bias + 4 * left + i));
      storeFirst(target + i, activate ? gelu(y) : y, 4 * width - i);
    }
  }
}

/**
 * Copies four rows side by side, 16 bytes of each in turn, so that the inner loop needs one pointer for them:
 * with four it runs out of registers and loses a third of its speed. Past an edge, the last row repeats.
 */
function interleave(out: usize, a0: usize, stride: usize, height: usize): void {
  const last = a0 + (height - 1) * stride;
  const a1 = min(a0 + stride, last);
  const a2 = min(a1 + stride, last);
  const a3 = min(a2 + stride, last);
  for (let i: usize = 0; i < stride; i += 16, out += 64) {
    v128.store(out, v128.load(a0 + i));
    v128.store(out, v128.load(a1 + i), 16);
    v128.store(out, v128.load(a2 + i), 32);
    v128.store(out, v128.load(a3 + i), 48);
  }
}

/** Fills `sums` (4, BLOCK_COLUMNS) with the raw dot products of four interleaved rows and `width` rows of `b`. */
function tiles<B>(sums: usize, a: usize, b: usize, width: usize, depth: usize): void {
  const end = a + 64 * (isFloat<B>() ? depth >> 2 : (depth + 7) >> 3);
  for (let column: usize = 0; column < width; column += 2) {
    let b0 = b + column * depth * sizeof<B>();
    let b1 = column + 1 < width ? b0 + depth * sizeof<B>() : b0;
    let s00 = splat(0),
      s01 = s00,
      s10 = s00,
      s11 = s00,
      s20 = s00,
      s21 = s00,
      s30 = s00,
      s31 = s00;
    for (let at = a; at < end; at += 64) {
      const w0 = loadWeights<B>(b0);
      const w1 = loadWeights<B>(b1);
      const x0 = v128.load(at);
      s00 = accumulate<B>(x0, w0, s00);
      s01 = accumulate<B>(x0, w1, s01);
      const x1 = v128.load(at, 16);
      s10 = accumulate<B>(x1, w0, s10);
      s11 = accumulate<B>(x1, w1, s11);
      const x2 = v128.load(at, 32);
      s20 = accumulate<B>(x2, w0, s20);
      s21 = accumulate<B>(x2, w1, s21);
      const x3 = v128.load(at, 48);
      s30 = accumulate<B>(x3, w0, s30);
      s31 = accumulate<B>(x3, w1, s31);
      b0 += weightsStep<B>();
      b1 += weightsStep<B>();
    }
    let upper = totals<B>(s00, s01, s10, s11);
    let lower = totals<B>(s20, s21, s30, s31);
    if (isFloat<B>()) {
      for (let i: usize = 0; i < (depth & 3) * 4; i += 4) {
        const w = gather(b0 + i, b1 + i, b0 + i, b1 + i);
        upper = mulAdd(gather(end + i, end + i, end + i + 16, end + i + 16), w, upper);
        lower = mulAdd(gather(end + i + 32, end + i + 32, end + i + 48, end + i + 48), w, lower);
      }
    }
    const target = sums + 4 * column;
    v128.store64_lane(target, upper, 0);
    v128.store64_lane(target + 4 * BLOCK_COLUMNS, upper, 1);
    v128.store64_lane(target + 8 * BLOCK_COLUMNS, lower, 0);
    v128.store64_lane(target + 12 * BLOCK_COLUMNS, lower, 1);
  }
}

function gather(a: usize, b: usize, c: usize, d: usize): v128 {
  return f32x4(load<f32>(a), load<f32>(b), load<f32>(c), load<f32>(d));
}

/** Stores at most `bytes` of `x`, since what follows a row's end may be another thread's. */
function storeFirst(address: usize, x: v128, bytes: usize): void {
  if (bytes >= 16) return v128.store(address, x);
  v128.store32_lane(address, x, 0);
  if (bytes > 4) v128.store32_lane(address + 4, x, 1);
  if (bytes > 8) v128.store32_lane(address + 8, x, 2);
}
