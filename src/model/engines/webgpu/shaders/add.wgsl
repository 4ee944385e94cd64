// (a + b) / DIVISOR, with a workgroup for each token. Constants: WIDTH, DIVISOR, LANES.

@group(0) @binding(0) var<storage> a: array<vec4f>;
@group(0) @binding(1) var<storage> b: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> y: array<vec4f>;

const VECTORS = WIDTH / 4;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var i = group.x * VECTORS + lane; i < (group.x + 1) * VECTORS; i += LANES) {
    y[i] = (a[i] + b[i]) / DIVISOR;
  }
}
