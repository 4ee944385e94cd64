// Each workgroup gives one share of the sum of all squares. Constants: VECTORS, NORM_SHARES, LANES.

@group(0) @binding(0) var<storage> x: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> shares: array<f32>;

var<workgroup> sums: array<f32, LANES>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  var sum = 0.0;
  for (var i = group.x * LANES + lane; i < VECTORS; i += NORM_SHARES * LANES) {
    sum += dot(x[i], x[i]);
  }
  sums[lane] = sum;
  workgroupBarrier();
  if (lane == 0) {
    for (var other = 1; other < LANES; other++) {
      sum += sums[other];
    }
    shares[group.x] = sum;
  }
}
