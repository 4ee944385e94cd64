// A workgroup for each token. Constants: WIDTH, NORM_EPSILON, LANES.

@group(0) @binding(0) var<storage> x: array<vec4f>;
@group(0) @binding(1) var<storage> residual: array<vec4f>;
@group(0) @binding(2) var<storage> gain: array<vec4f>;
@group(0) @binding(3) var<storage> bias: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> y: array<vec4f>;

const VECTORS = WIDTH / 4;

var<workgroup> shares: array<f32, LANES>;

// The mean over a row, from each lane's share of its sum.
fn rowMean(lane: u32, share: vec4f) -> f32 {
  shares[lane] = dot(share, vec4f(1));
  workgroupBarrier();
  var sum = 0.0;
  for (var i = 0u; i < LANES; i++) {
    sum += shares[i];
  }
  workgroupBarrier();
  return sum / WIDTH;
}

fn input(row: u32, i: u32) -> vec4f {
  return x[row * VECTORS + i] + residual[row * VECTORS + i];
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = group.x;
  var sum = vec4f();
  for (var i = lane; i < VECTORS; i += LANES) {
    sum += input(row, i);
  }
  let mean = rowMean(lane, sum);

  // A second pass, because E[x²] − E[x]² cancels badly when the mean is large.
  var squares = vec4f();
  for (var i = lane; i < VECTORS; i += LANES) {
    let deviation = input(row, i) - mean;
    squares += deviation * deviation;
  }
  let scale = inverseSqrt(rowMean(lane, squares) + NORM_EPSILON);

  for (var i = lane; i < VECTORS; i += LANES) {
    y[row * VECTORS + i] = (input(row, i) - mean) * scale * gain[i] + bias[i];
  }
}
