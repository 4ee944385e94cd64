// A workgroup for each token. Constants: WIDTH, the SHARE of its vectors that a lane has, NORM_EPSILON, BLOCK, LANES.

@group(0) @binding(0) var<storage> x: array<vec4f>;
@group(0) @binding(1) var<storage> residual: array<vec4f>;
@group(0) @binding(2) var<storage> gain: array<vec4f>;
@group(0) @binding(3) var<storage> bias: array<vec4f>;
const OUTPUT_BINDING = 4;
@group(0) @binding(OUTPUT_BINDING) var<storage, read_write> y: array<vec4f>;

const VECTORS = WIDTH / 4;

var<workgroup> shares: array<f32, LANES>;

// The mean over a row, from each lane's share of its sum.
fn rowMean(lane: u32, share: vec4f) -> f32 {
  shares[lane] = dot(share, vec4f(1));
  workgroupBarrier();
  var sums = vec4f();
  for (var i = 0u; i < LANES / 4; i++) {
    sums += vec4f(shares[4 * i], shares[4 * i + 1], shares[4 * i + 2], shares[4 * i + 3]);
  }
  workgroupBarrier();
  return dot(sums, vec4f(1)) / WIDTH;
}

fn outputVector(index: u32) -> vec4f {
  return y[index];
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = group.x * VECTORS;
  var values: array<vec4f, SHARE>;
  var sum = vec4f();
  for (var i = 0u; i < SHARE; i++) { // unrolled
    let at = row + min(i * LANES + lane, VECTORS - 1);
    values[i] = select(vec4f(), x[at] + residual[at], i * LANES + lane < VECTORS);
    sum += values[i];
  }
  let mean = rowMean(lane, sum);

  // A second pass, because E[x²] − E[x]² cancels badly when the mean is large.
  var squares = vec4f();
  for (var i = 0u; i < SHARE; i++) { // unrolled
    values[i] = select(vec4f(), values[i] - mean, i * LANES + lane < VECTORS);
    squares += values[i] * values[i];
  }
  let scale = inverseSqrt(rowMean(lane, squares) + NORM_EPSILON);

  for (var i = 0u; i < SHARE; i++) { // unrolled
    let at = i * LANES + lane;
    if (at < VECTORS) {
      y[row + at] = values[i] * scale * gain[at] + bias[at];
    }
  }

  storageBarrier();
  for (var block = lane; block < WIDTH / BLOCK; block += LANES) {
    roundBlock(group.x * (WIDTH / BLOCK) + block);
  }
}
