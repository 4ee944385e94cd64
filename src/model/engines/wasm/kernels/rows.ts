// Kernels whose unit is a row.
import { mulAdd, splat, sumLanes } from './math';
import { copy } from './vectors';

export function addNorm(
  from: usize,
  to: usize,
  out: usize,
  x: usize,
  residual: usize,
  gain: usize,
  bias: usize,
  width: usize,
  epsilon: f32,
): void {
  const bytes: usize = 4 * width;
  for (let row = from * bytes; row < to * bytes; row += bytes) {
    let total = splat(0);
    for (let i = row; i < row + bytes; i += 16) {
      const sum = f32x4.add(v128.load(x + i), v128.load(residual + i));
      v128.store(out + i, sum);
      total = f32x4.add(total, sum);
    }
    const mean = splat(sumLanes(total) / <f32>width);
    let squares = splat(0);
    for (let i = row; i < row + bytes; i += 16) {
      const centred = f32x4.sub(v128.load(out + i), mean);
      squares = mulAdd(centred, centred, squares);
    }
    const scale = splat(1 / sqrt(sumLanes(squares) / <f32>width + epsilon));
    for (let i: usize = 0; i < bytes; i += 16) {
      const normal = f32x4.mul(f32x4.sub(v128.load(out + row + i), mean), scale);
      v128.store(out + row + i, mulAdd(normal, v128.load(gain + i), v128.load(bias + i)));
    }
  }
}

/** `out = sum + scale · x`, where a `sum` at address 0 stands for zeros. */
export function addScaled(
  from: usize,
  to: usize,
  out: usize,
  sum: usize,
  x: usize,
  width: usize,
  scale: f32,
): void {
  for (let i = from * width * 4; i < to * width * 4; i += 16) {
    v128.store(out + i, mulAdd(v128.load(x + i), splat(scale), sum ? v128.load(sum + i) : splat(0)));
  }
}

export function copyColumns(
  from: usize,
  to: usize,
  out: usize,
  outWidth: usize,
  x: usize,
  xWidth: usize,
  count: usize,
): void {
  for (let row = from; row < to; row++) copy(out + 4 * row * outWidth, x + 4 * row * xWidth, 4 * count);
}

/** The mask is a hash of `seed` and the place, so the backward pass is this kernel again. */
export function dropout(
  from: usize,
  to: usize,
  out: usize,
  x: usize,
  width: usize,
  rate: f32,
  seed: i32,
): void {
  const threshold = i32x4.splat(<i32>(rate * 16777216));
  const scale = splat(1 / (1 - rate));
  for (let i = from * width; i < to * width; i += 4) {
    let hash = i32x4.mul(i32x4.add(i32x4.splat(seed + <i32>i), i32x4(0, 1, 2, 3)), i32x4.splat(0x2c9277b5));
    hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 15)), i32x4.splat(0x5f356495));
    hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 13)), i32x4.splat(0x2c9277b5));
    const kept = i32x4.ge_s(i32x4.shr_u(hash, 8), threshold);
    v128.store(out + 4 * i, v128.and(f32x4.mul(v128.load(x + 4 * i), scale), kept));
  }
}

/** A unit is a column of `x`, which is a row of `out`. */
export function transpose(from: usize, to: usize, out: usize, x: usize, rows: usize, columns: usize): void {
  const wholeRows = rows & ~3;
  const wholeTo = to - ((to - from) & 3);
  for (let row: usize = 0; row < wholeRows; row += 4) {
    for (let column = from; column < wholeTo; column += 4) {
      const source = x + 4 * (row * columns + column);
      const a = v128.load(source);
      const b = v128.load(source + 4 * columns);
      const c = v128.load(source + 8 * columns);
      const d = v128.load(source + 12 * columns);
      const abLow = f32x4.shuffle(a, b, 0, 4, 1, 5);
      const abHigh = f32x4.shuffle(a, b, 2, 6, 3, 7);
      const cdLow = f32x4.shuffle(c, d, 0, 4, 1, 5);
      const cdHigh = f32x4.shuffle(c, d, 2, 6, 3, 7);
      const target = out + 4 * (column * rows + row);
      v128.store(target, f32x4.shuffle(abLow, cdLow, 0, 1, 4, 5));
      v128.store(target + 4 * rows, f32x4.shuffle(abLow, cdLow, 2, 3, 6, 7));
      v128.store(target + 8 * rows, f32x4.shuffle(abHigh, cdHigh, 0, 1, 4, 5));
      v128.store(target + 12 * rows, f32x4.shuffle(abHigh, cdHigh, 2, 3, 6, 7));
    }
  }
  for (let column = from; column < to; column++) {
    for (let row = column < wholeTo ? wholeRows : 0; row < rows; row++) {
      store<f32>(out + 4 * (column * rows + row), load<f32>(x + 4 * (row * columns + column)));
    }
  }
}
