// A workgroup for each row of the table, which gathers from the tokens that read it, so nothing is written twice.
// Constants: WIDTH, LANES.

@group(0) @binding(1) var<storage> dOut: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> dTable: array<vec4f>;

const VECTORS = WIDTH / 4;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var i = lane; i < VECTORS; i += LANES) {
    var sum = vec4f();
    for (var row = 0u; row < batch.count; row++) {
      if (batch.tokens[row].id == group.x) {
        sum += dOut[row * VECTORS + i];
      }
    }
    dTable[group.x * VECTORS + i] = sum;
  }
}
