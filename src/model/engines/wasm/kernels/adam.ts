import { mulAdd, splat, sumLanes } from './math';

function blend(address: usize, x: v128, keep: f32): v128 {
  const blended = mulAdd(v128.load(address), splat(keep), f32x4.mul(x, splat(1 - keep)));
  // The moments of a rare character decay into denormals, which are slow.
  v128.store(address, v128.andnot(blended, f32x4.lt(f32x4.abs(blended), splat(1e-30))));
  return blended;
}

/**
 * One step of AdamW, which also moves a running average of the weights. A unit is four weights.
 * `rate` includes the bias correction, and `shrink` is the weight decay as a factor.
 */
export function adam(
  from: usize,
  to: usize,
  gradients: usize,
  weights: usize,
  means: usize,
  squares: usize,
  averages: usize,
  gradientScale: f32,
  rate: f32,
  shrink: f32,
  beta1: f32,
  beta2: f32,
  averageKeep: f32,
): void {
  for (let i: usize = 16 * from; i < 16 * to; i += 16) {
    const gradient = f32x4.mul(v128.load(gradients + i), splat(gradientScale));
    const mean = blend(means + i, gradient, beta1);
    const square = blend(squares + i, f32x4.mul(gradient, gradient), beta2);
    const step = f32x4.div(mean, f32x4.add(f32x4.sqrt(square), splat(1e-8)));
    const weight = mulAdd(step, splat(-rate), f32x4.mul(v128.load(weights + i), splat(shrink)));
    v128.store(weights + i, weight);
    blend(averages + i, weight, averageKeep);
  }
}

/** Each row's sum of squares, for clipping gradients. A unit is a row, and `width` a multiple of 4. */
export function rowSquares(from: usize, to: usize, out: usize, x: usize, width: usize): void {
  for (let row = from; row < to; row++) {
    let lanes = splat(0);
    for (let at = x + 4 * row * width; at < x + 4 * (row + 1) * width; at += 16)
      lanes = mulAdd(v128.load(at), v128.load(at), lanes);
    store<f32>(out + 4 * row, sumLanes(lanes));
  }
}
