// Looking up rows of a table. A unit is a token.
import { weightsAt } from './panels';
import { add, copy } from './vectors';

function indexAt(indices: usize, row: usize): usize {
  return load<u32>(indices + 4 * row);
}

export function embedInt8(
  from: usize,
  to: usize,
  out: usize,
  table: usize,
  scales: usize,
  indices: usize,
  width: usize,
  inPanels: bool,
): void {
  for (let row = from; row < to; row++) {
    const index = indexAt(indices, row);
    const scale = v128.load32_splat(scales + 4 * index);
    for (let i: usize = 0; i < width; i += 4) {
      const at = inPanels ? weightsAt(table, index, i, width) : table + index * width + i;
      const wide = i32x4.extend_low_i16x8_s(v128.load8x8_s(at));
      v128.store(out + 4 * (row * width + i), f32x4.mul(f32x4.convert_i32x4_s(wide), scale));
    }
  }
}

export function embedFloat(
  from: usize,
  to: usize,
  out: usize,
  table: usize,
  indices: usize,
  width: usize,
): void {
  for (let row = from; row < to; row++)
    copy(out + 4 * row * width, table + 4 * indexAt(indices, row) * width, 4 * width);
}

/** Adds to `dTable`. Tokens share its rows, so they must all be one task. */
export function embedBackward(
  from: usize,
  to: usize,
  dTable: usize,
  dOut: usize,
  indices: usize,
  width: usize,
): void {
  for (let row = from; row < to; row++)
    add(dTable + 4 * indexAt(indices, row) * width, dOut + 4 * row * width, 4 * width);
}
