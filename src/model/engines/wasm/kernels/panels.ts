// Int8 weights laid out for the byte products of relaxed SIMD. A panel is 8 rows of the matrix, cut into blocks along
// its depth. A block has two vectors of offsets, then for each four inputs two vectors of 4 rows × 4 weights.
// A byte product adds neighbours, so each row has two 16-bit lanes: inputs 0 and 1 of every four, and 2 and 3.
import { maxLane } from './math';

export const PANEL_ROWS: usize = 8;
export const BLOCK: usize = 32;
export const PANEL_BLOCK_BYTES: usize = PANEL_ROWS * (BLOCK + 4);
/** Byte products take inputs from 0 to 127, so this stands for zero. */
export const ZERO_LEVEL: i32 = 64;

/** Where the four weights from `input` on are. */
export function weightsAt(panels: usize, row: usize, input: usize, depth: usize): usize {
  const block = (row / PANEL_ROWS) * (depth / BLOCK) + input / BLOCK;
  return panels + block * PANEL_BLOCK_BYTES + PANEL_ROWS * (4 + (input % BLOCK)) + 4 * (row % PANEL_ROWS);
}

/**
 * A unit is a block. Its `limit` is the longest that a lane's inputs may be, as a vector, for the lane's sum to fit
 * 16 bits whatever their signs: by Cauchy and Schwarz, 32767 over the length of the longest lane of weights.
 */
export function packPanels(
  from: usize,
  to: usize,
  panels: usize,
  limits: usize,
  weights: usize,
  rows: usize,
  depth: usize,
): void {
  for (let block = from; block < to; block++) store<i32>(limits + 4 * block, 1);
  for (let row: usize = 0; row < rows; row += 4) {
    for (let block = from; block < to; block++) {
      const source = weights + row * depth + block * BLOCK;
      const target = weightsAt(panels, row, block * BLOCK, depth);
      let sums = i32x4.splat(0),
        low = sums,
        high = sums;
      for (let i: usize = 0; i < BLOCK; i += 4) {
        let part = v128.load32_zero(source + i);
        part = v128.load32_lane(source + i + depth, part, 1);
        part = v128.load32_lane(source + i + 2 * depth, part, 2);
        part = v128.load32_lane(source + i + 3 * depth, part, 3);
        v128.store(target + PANEL_ROWS * i, part);
        sums = i16x8.add(sums, i16x8.extadd_pairwise_i8x16_s(part));
        low = i32x4.add(low, squares(i16x8.extend_low_i8x16_s(part)));
        high = i32x4.add(high, squares(i16x8.extend_high_i8x16_s(part)));
      }
      v128.store(target - 4 * PANEL_ROWS, i16x8.neg(sums));
      const longest = <i32>maxLane(f32x4.convert_i32x4_s(i32x4.max_s(low, high)));
      store<i32>(limits + 4 * block, max(longest, load<i32>(limits + 4 * block)));
    }
  }
  // Rounding can lengthen a lane's inputs, by a half for each.
  const rounding = sqrt(<f32>(BLOCK / 2)) / 2;
  for (let at = limits + 4 * from; at < limits + 4 * to; at += 4)
    store<f32>(at, 32760 / sqrt(<f32>load<i32>(at)) - rounding);
}

function squares(x: v128): v128 {
  return i32x4.dot_i16x8_s(x, x);
}
