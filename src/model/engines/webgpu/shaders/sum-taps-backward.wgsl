// A workgroup for each token, whose taps each take the gradient of the token that read them.
// Constants: WIDTH of `out`, DILATION, RELU, LANES.

@group(0) @binding(1) var<storage> dOut: array<vec4f>;
@group(0) @binding(2) var<storage> out: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> dTaps: array<vec4f>;

const VECTORS = WIDTH / 4;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let token = batch.tokens[group.x];
  for (var i = lane; i < 3 * VECTORS; i += LANES) {
    // Below zero this wraps around, and so fails the test against `end`.
    let reader = group.x + DILATION - i / VECTORS * DILATION;
    var gradient = vec4f();
    if (reader >= token.start && reader < token.end) {
      let at = reader * VECTORS + i % VECTORS;
      gradient = select(dOut[at], vec4f(), vec4(RELU) & (out[at] <= vec4f()));
    }
    dTaps[3 * group.x * VECTORS + i] = gradient;
  }
}
