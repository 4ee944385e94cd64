// Clips the gradients, takes a step of AdamW and moves the running average. An invocation for each four weights.
// Constants: VECTORS in each part of the state, NORM_SHARES, LANES.

struct AdamStep {
  largestNorm: f32,
  rate: f32,
  shrink: f32,
  beta1: f32,
  beta2: f32,
  averageKeep: f32,
}

@group(0) @binding(0) var<storage> adam: AdamStep;
@group(0) @binding(1) var<storage> normShares: array<vec4f>; // From sum-squares.wgsl.
@group(0) @binding(2) var<storage> gradients: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> state: array<vec4f>;

// Where the parts of the state begin, after the weights.
const MEANS = VECTORS;
const SQUARES = 2 * VECTORS;
const AVERAGES = 3 * VECTORS;

fn blend(at: u32, x: vec4f, keep: f32) -> vec4f {
  let blended = state[at] * keep + x * (1 - keep);
  state[at] = blended;
  return blended;
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i >= VECTORS) {
    return;
  }
  var shares = vec4f();
  for (var share = 0; share < NORM_SHARES / 4; share++) {
    shares += normShares[share];
  }
  let norm = sqrt(dot(shares, vec4f(1)));
  let gradient = gradients[i] * (adam.largestNorm / max(norm, adam.largestNorm));
  let mean = blend(MEANS + i, gradient, adam.beta1);
  let square = blend(SQUARES + i, gradient * gradient, adam.beta2);
  let weight = state[i] * adam.shrink - adam.rate * mean / (sqrt(square) + 1e-8);
  state[i] = weight;
  _ = blend(AVERAGES + i, weight, adam.averageKeep);
}
