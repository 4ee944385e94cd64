// The matmul against panels, at twice the speed of 16-bit products. Inputs are rounded to 7 bits, with a step for each
// block, so that an outlier coarsens only its neighbours. A block's step is a whole multiple of its row's scale, which
// keeps every sum an exact integer.
import { maxLane, mulAdd, nearestInteger, splat } from './math';
import { BLOCK_COLUMNS, BLOCK_ROWS, finishRows } from './matmul';
import { BLOCK, PANEL_BLOCK_BYTES, PANEL_ROWS, ZERO_LEVEL } from './panels';
import { scratch } from './scratch';
import { clear } from './vectors';

/** Four rows' levels for one block, then each row's multiple, twice in 16 bits. */
const TILE_BLOCK_BYTES: usize = 4 * (BLOCK + 4);

/** A unit is a row. `out` has room for whole tiles of four. */
export function roundToBytes(
  from: usize,
  to: usize,
  out: usize,
  scales: usize,
  x: usize,
  limits: usize,
  depth: usize,
): void {
  const blocks = depth / BLOCK;
  // Each block adds two 16-bit lanes times its multiple to a 32-bit sum.
  const largestMultiple: usize = 32767 / blocks;
  const steps = scratch(0);
  for (let row = from; row < to; row++) {
    const values = x + 4 * row * depth;
    // The floor keeps the inverse finite for a row of zeros.
    let coarsest = splat(1e-30);
    for (let block: usize = 0; block < blocks; block++) {
      const step = finestStep(values + 4 * BLOCK * block, load<f32>(limits + 4 * block));
      store<f32>(steps + 4 * block, step);
      coarsest = f32x4.pmax(coarsest, splat(step));
    }
    const scale: f32 = f32x4.extract_lane(coarsest, 0) / <f32>(largestMultiple - 1);
    store<f32>(scales + 4 * row, scale);

    let tile = out + (row >> 2) * blocks * TILE_BLOCK_BYTES;
    for (let block: usize = 0; block < blocks; block++, tile += TILE_BLOCK_BYTES) {
      const multiple: f32 = Mathf.floor(load<f32>(steps + 4 * block) / scale) + 1;
      store<i32>(tile + 4 * BLOCK + 4 * (row & 3), <i32>multiple * 0x10001);
      const inverse = splat(1 / (multiple * scale));
      for (let i: usize = 0; i < BLOCK; i += 16)
        v128.store(tile + (row & 3) * BLOCK + i, levelsOf(values + 4 * (BLOCK * block + i), inverse));
    }
  }
}

function finestStep(values: usize, limit: f32): f32 {
  let sizes = splat(0),
    squares = sizes;
  for (let at = values; at < values + 4 * BLOCK; at += 16) {
    const part = v128.load(at);
    sizes = f32x4.pmax(sizes, f32x4.abs(part));
    squares = mulAdd(part, part, squares);
  }
  const lanes = f32x4.add(squares, f32x4.shuffle(squares, squares, 1, 0, 3, 2));
  return maxLane(f32x4.pmax(f32x4.mul(sizes, splat(1.0 / 63)), f32x4.div(f32x4.sqrt(lanes), splat(limit))));
}

function levelsOf(values: usize, inverse: v128): v128 {
  const low = i16x8.narrow_i32x4_s(level(values, inverse), level(values + 16, inverse));
  const high = i16x8.narrow_i32x4_s(level(values + 32, inverse), level(values + 48, inverse));
  return i8x16.add(i8x16.narrow_i16x8_s(low, high), i8x16.splat(<i8>ZERO_LEVEL));
}

function level(values: usize, inverse: v128): v128 {
  return nearestInteger(f32x4.mul(v128.load(values), inverse));
}

/** `a` is from `roundToBytes`. `wide` sums in 32 bits, which gives the same result and is faster on some processors. */
export function matmulBytes(
  from: usize,
  to: usize,
  out: usize,
  a: usize,
  aScales: usize,
  panels: usize,
  bScales: usize,
  bias: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  activate: bool,
  wide: bool,
): void {
  if (!ASC_FEATURE_RELAXED_SIMD) unreachable();
  const blocks = depth / BLOCK;
  const across = (columns + BLOCK_COLUMNS - 1) / BLOCK_COLUMNS;
  const sums = scratch(0);
  for (let unit = from; unit < to; unit++) {
    const top = (unit / across) * BLOCK_ROWS;
    const left = (unit % across) * BLOCK_COLUMNS;
    const bottom = min(top + BLOCK_ROWS, rows);
    const width = min(BLOCK_COLUMNS, columns - left);
    for (let row = top; row < bottom; row += 4) {
      const strip = a + (row >> 2) * blocks * TILE_BLOCK_BYTES;
      const first = panels + (left / PANEL_ROWS) * blocks * PANEL_BLOCK_BYTES;
      if (wide) tiles<i32>(sums, strip, first, width, blocks);
      else tiles<i16>(sums, strip, first, width, blocks);
      const height = min<usize>(4, bottom - row);
      finishRows<i8>(out, sums, aScales, bScales, bias, row, height, left, width, columns, activate);
    }
  }
}

/** Fills `sums` (4, BLOCK_COLUMNS) with the products of four rows and `width` rows of panels. */
function tiles<Sum>(sums: usize, strip: usize, b: usize, width: usize, blocks: usize): void {
  const stride: usize = 4 * BLOCK_COLUMNS;
  clear(sums, 4 * stride);
  for (let at = sums; at < sums + 4 * width; at += 4 * PANEL_ROWS) {
    for (let a = strip; a < strip + blocks * TILE_BLOCK_BYTES; a += TILE_BLOCK_BYTES - BLOCK) {
      let s00 = offsets<Sum>(v128.load(b)),
        s01 = offsets<Sum>(v128.load(b, 16)),
        s10 = s00,
        s11 = s01,
        s20 = s00,
        s21 = s01,
        s30 = s00,
        s31 = s01;
      b += 32;
      // Unrolled, this runs out of registers and loses half its speed.
      const end = a + BLOCK;
      do {
        const w0 = v128.load(b);
        const w1 = v128.load(b, 16);
        const x0 = v128.load32_splat(a);
        s00 = accumulate<Sum>(w0, x0, s00);
        s01 = accumulate<Sum>(w1, x0, s01);
        const x1 = v128.load32_splat(a, BLOCK);
        s10 = accumulate<Sum>(w0, x1, s10);
        s11 = accumulate<Sum>(w1, x1, s11);
        const x2 = v128.load32_splat(a, 2 * BLOCK);
        s20 = accumulate<Sum>(w0, x2, s20);
        s21 = accumulate<Sum>(w1, x2, s21);
        const x3 = v128.load32_splat(a, 3 * BLOCK);
        s30 = accumulate<Sum>(w0, x3, s30);
        s31 = accumulate<Sum>(w1, x3, s31);
        a += 4;
        b += 32;
      } while (a != end);
      addBlock<Sum>(at, s00, s01, v128.load32_splat(a, 3 * BLOCK));
      addBlock<Sum>(at + stride, s10, s11, v128.load32_splat(a, 3 * BLOCK + 4));
      addBlock<Sum>(at + 2 * stride, s20, s21, v128.load32_splat(a, 3 * BLOCK + 8));
      addBlock<Sum>(at + 3 * stride, s30, s31, v128.load32_splat(a, 3 * BLOCK + 12));
    }
  }
}

/** Takes back what `ZERO_LEVEL` adds. A 16-bit sum may wrap on its way, but ends in range. */
function offsets<Sum>(negatedWeights: v128): v128 {
  const lanes = sizeof<Sum>() == 2 ? negatedWeights : i32x4.extadd_pairwise_i16x8_s(negatedWeights);
  return v128.shl<Sum>(lanes, ctz(ZERO_LEVEL));
}

function accumulate<Sum>(weights: v128, levels: v128, sum: v128): v128 {
  if (!ASC_FEATURE_RELAXED_SIMD) return sum;
  return sizeof<Sum>() == 2
    ? i16x8.add(sum, i16x8.relaxed_dot_i8x16_i7x16_s(weights, levels))
    : i32x4.relaxed_dot_i8x16_i7x16_add_s(weights, levels, sum);
}

function addBlock<Sum>(sums: usize, left: v128, right: v128, multiple: v128): void {
  v128.store(sums, i32x4.add(v128.load(sums), scaled<Sum>(left, multiple)));
  v128.store(sums, i32x4.add(v128.load(sums, 16), scaled<Sum>(right, multiple)), 16);
}

function scaled<Sum>(sum: v128, multiple: v128): v128 {
  return sizeof<Sum>() == 2 ? i32x4.dot_i16x8_s(sum, multiple) : i32x4.mul(sum, i32x4.shr_u(multiple, 16));
}
