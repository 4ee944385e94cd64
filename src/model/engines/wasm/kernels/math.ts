export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

export function mulAdd(a: v128, b: v128, addend: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, addend);
  return f32x4.add(f32x4.mul(a, b), addend);
}

export function oneMinus(x: v128): v128 {
  return f32x4.sub(splat(1), x);
}

export function clamp(x: v128, limit: f32): v128 {
  return f32x4.pmin(f32x4.pmax(x, splat(-limit)), splat(limit));
}

export function sumLanes(x: v128): f32 {
  const pairs = f32x4.add(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** In vectors to the end, because the scalar `max` branches. */
export function maxLane(x: v128): f32 {
  const pairs = f32x4.pmax(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

/** Adding 1.5 × 2²³ leaves the nearest integer in the low bits, which is much faster than a conversion. */
export function nearestInteger(x: v128): v128 {
  const shift = splat(12582912);
  return i32x4.sub(f32x4.add(x, shift), shift);
}

/** e^x as 2^n · e^r with a small r. The clamp keeps results clear of infinity and of slow denormals. */
export function exp(x: v128): v128 {
  const bounded = clamp(x, 60);
  const n = nearestInteger(f32x4.mul(bounded, splat(Mathf.LOG2E)));
  const r = mulAdd(f32x4.convert_i32x4_s(n), splat(-Mathf.LN2), bounded);
  let series = mulAdd(r, splat(1.0 / 720), splat(1.0 / 120));
  series = mulAdd(r, series, splat(1.0 / 24));
  series = mulAdd(r, series, splat(1.0 / 6));
  series = mulAdd(r, series, splat(0.5));
  series = mulAdd(r, series, splat(1));
  series = mulAdd(r, series, splat(1));
  return i32x4.add(series, i32x4.shl(n, 23));
}

export function sigmoid(x: v128): v128 {
  return f32x4.div(splat(1), f32x4.add(splat(1), exp(f32x4.neg(x))));
}

/** tanh(x), given e^2x. */
export function tanhOfExp(exponential: v128): v128 {
  return oneMinus(f32x4.div(splat(2), f32x4.add(splat(1), exponential)));
}

export function tanh(x: v128): v128 {
  return tanhOfExp(exp(f32x4.add(x, x)));
}

/** x · Φ(x), with erf by Abramowitz and Stegun's formula 7.1.26. */
export function gelu(x: v128): v128 {
  const size = f32x4.abs(x);
  const t = f32x4.div(splat(1), mulAdd(size, splat(0.3275911 * Mathf.SQRT1_2), splat(1)));
  let series = mulAdd(t, splat(1.061405429), splat(-1.453152027));
  series = mulAdd(t, series, splat(1.421413741));
  series = mulAdd(t, series, splat(-0.284496736));
  series = mulAdd(t, series, splat(0.254829592));
  const tail = f32x4.mul(f32x4.mul(t, series), exp(f32x4.mul(f32x4.mul(x, x), splat(-0.5))));
  return mulAdd(f32x4.mul(size, tail), splat(-0.5), f32x4.pmax(x, splat(0)));
}

/** A gradient taken back through a sigmoid whose output was `y`. */
export function throughSigmoid(gradient: v128, y: v128): v128 {
  return f32x4.mul(gradient, f32x4.mul(y, oneMinus(y)));
}

export function throughTanh(gradient: v128, y: v128): v128 {
  return f32x4.mul(gradient, oneMinus(f32x4.mul(y, y)));
}
