// From f32 to integers with a scale for each row. A unit is a row.
import { maxLane, nearestInteger, splat } from './math';
import { scratch } from './scratch';
import { clear } from './vectors';

/** Rounds rows to int16 within ±`levels`, and pads them with zeros to a multiple of 8. */
export function roundTo16(
  from: usize,
  to: usize,
  out: usize,
  scales: usize,
  x: usize,
  width: usize,
  levels: f32,
): void {
  const stride: usize = 2 * ((width + 7) & ~7);
  for (let row = from; row < to; row++)
    roundRow(out + row * stride, scales + 4 * row, x + 4 * row * width, width, levels);
}

export function roundTo8(from: usize, to: usize, out: usize, scales: usize, x: usize, width: usize): void {
  const wide = scratch(0);
  for (let row = from; row < to; row++) {
    roundRow(wide, scales + 4 * row, x + 4 * row * width, width, 127);
    let i: usize = 0;
    for (; i + 8 <= width; i += 8) {
      const part = v128.load(wide + 2 * i);
      v128.store64_lane(out + row * width + i, i8x16.narrow_i16x8_s(part, part), 0);
    }
    for (; i < width; i++) store<i8>(out + row * width + i, load<i16>(wide + 2 * i));
  }
}

export function roundRow(out: usize, scale: usize, x: usize, width: usize, levels: f32): void {
  const whole: usize = width & ~7;
  let sizes = splat(0);
  for (let i: usize = 0; i < whole; i += 4) sizes = f32x4.pmax(sizes, f32x4.abs(v128.load(x + 4 * i)));
  // The floor keeps `inverse` finite for a row of zeros.
  let largest = max<f32>(maxLane(sizes), 1e-30);
  for (let i = whole; i < width; i++) largest = max(largest, abs(load<f32>(x + 4 * i)));
  store<f32>(scale, largest / levels);

  const inverse = levels / largest;
  for (let i: usize = 0; i < whole; i += 8) {
    const low = nearestInteger(f32x4.mul(v128.load(x + 4 * i), splat(inverse)));
    const high = nearestInteger(f32x4.mul(v128.load(x + 4 * i, 16), splat(inverse)));
    v128.store(out + 2 * i, i16x8.narrow_i32x4_s(low, high));
  }
  if (whole < width) clear(out + 2 * whole, 16);
  for (let i = whole; i < width; i++) store<i16>(out + 2 * i, <i32>nearest(load<f32>(x + 4 * i) * inverse));
}
