// A workgroup for each token. The hash is the WebAssembly kernel's, so a seed hides the same values on both.
// Constants: WIDTH, RATE, OFFSET, LANES.

@group(0) @binding(0) var<storage> seed: u32;
@group(0) @binding(1) var<storage> x: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> y: array<vec4f>;

const VECTORS = WIDTH / 4;
const THRESHOLD = u32(f32(RATE) * 16777216);

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var i = group.x * VECTORS + lane; i < (group.x + 1) * VECTORS; i += LANES) {
    var hash = (seed + OFFSET + 4 * i + vec4u(0, 1, 2, 3)) * 0x2c9277b5;
    hash = (hash ^ (hash >> vec4u(15))) * 0x5f356495;
    hash = (hash ^ (hash >> vec4u(13))) * 0x2c9277b5;
    y[i] = select(vec4f(), x[i] / (1 - RATE), (hash >> vec4u(8)) >= vec4u(THRESHOLD));
  }
}
