// A workgroup for each token. Constants: WIDTH of the output, DILATION, RELU, LANES.

@group(0) @binding(1) var<storage> taps: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> y: array<vec4f>;

const VECTORS = WIDTH / 4;

fn tap(row: u32, third: u32, i: u32) -> vec4f {
  return taps[(3 * row + third) * VECTORS + i];
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = group.x;
  let token = batch.tokens[row];
  for (var i = lane; i < VECTORS; i += LANES) {
    var sum = tap(row, 1, i);
    if (row >= token.start + DILATION) {
      sum += tap(row - DILATION, 0, i);
    }
    if (row + DILATION < token.end) {
      sum += tap(row + DILATION, 2, i);
    }
    y[row * VECTORS + i] = select(sum, max(sum, vec4f()), RELU);
  }
}
