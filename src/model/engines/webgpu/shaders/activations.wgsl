// Arguments are clamped, because some drivers turn an overflow inside `exp` or `tanh` into NaN.

fn sigmoid(x: vec4f) -> vec4f {
  return 1 / (1 + exp(-clamp(x, vec4f(-30), vec4f(30))));
}

fn safeTanh(x: vec4f) -> vec4f {
  return 2 * sigmoid(2 * x) - 1;
}

// erfc is formula 7.1.26 of Abramowitz and Stegun, which is within 1.5e-7.
fn gelu(x: f32) -> f32 {
  let z = min(abs(x) * sqrt(0.5), 8);
  let t = 1 / (1 + 0.3275911 * z);
  let series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  let tail = 0.5 * series * exp(-z * z);
  return x * select(tail, 1 - tail, x > 0);
}

// Terms of four softmaxes, before they are divided by their totals.
fn softmaxWeights(scores: vec4f, best: vec4f) -> vec4f {
  return exp(max(scores - best, vec4f(-80)));
}

fn softmaxWeight(score: f32, best: f32) -> f32 {
  return softmaxWeights(vec4f(score), vec4f(best)).x;
}
