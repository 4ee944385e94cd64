// A workgroup for each token. Constants: WIDTH, BY_ID, LANES.

@group(0) @binding(NEXT_BINDING) var<storage, read_write> y: array<vec4f>;

const VECTORS = WIDTH / 4;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let token = batch.tokens[group.x];
  let row = select(group.x - token.start, token.id, BY_ID);
  for (var i = lane; i < VECTORS; i += LANES) {
    y[group.x * VECTORS + i] = weightVector(row * VECTORS + i) * rowScale(row);
  }
}
