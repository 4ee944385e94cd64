// For many rows. A workgroup stages DEPTH vectors of each of its rows and columns at a time, and each invocation
// multiplies out 8 × 4 of them. Constants: TILE_ROWS, TILE_COLUMNS.

const_assert TILE_ROWS == TILE_COLUMNS;
const ACROSS = TILE_COLUMNS / 4;
const DOWN = TILE_ROWS / 8;
const DEPTH = 4;
// The padding spreads the staging writes over the banks of workgroup memory.
const STRIDE = TILE_ROWS + 2;

var<workgroup> stagedInputs: array<vec4f, DEPTH * STRIDE>;
var<workgroup> stagedWeights: array<vec4f, DEPTH * STRIDE>;

fn stage(corner: vec2u, first: u32, lane: u32) {
  for (var slot = lane; slot < DEPTH * TILE_ROWS; slot += ACROSS * DOWN) {
    let line = slot / DEPTH;
    let depth = slot % DEPTH;
    var inputs = vec4f();
    var w = vec4f();
    if (first + depth < layer.vectors) {
      inputs = x[inputRows(vec4u(corner.y + line)).x + first + depth];
      w = fourWeights(weightRows(vec4u(corner.x + line)).x + first + depth);
    }
    stagedInputs[depth * STRIDE + line] = inputs;
    stagedWeights[depth * STRIDE + line] = w;
  }
}

fn loadInputs(at: u32) -> mat4x4f {
  return mat4x4f(stagedInputs[at], stagedInputs[at + 1], stagedInputs[at + 2], stagedInputs[at + 3]);
}

@compute @workgroup_size(ACROSS, DOWN)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  let corner = group.xy * TILE_ROWS;
  let top = 8 * lane.y;
  // Interleaved, so that neighbouring lanes read and write neighbouring memory.
  let columns = lane.x + ACROSS * vec4u(0, 1, 2, 3);

  var upper = mat4x4f();
  var lower = mat4x4f();
  for (var first = 0u; first < layer.vectors; first += DEPTH) {
    stage(corner, first, lane.y * ACROSS + lane.x);
    workgroupBarrier();
    for (var depth = 0u; depth < DEPTH; depth++) {
      let at = depth * STRIDE + columns;
      let w = mat4x4f(stagedWeights[at.x], stagedWeights[at.y], stagedWeights[at.z], stagedWeights[at.w]);
      upper = accumulate(upper, loadInputs(depth * STRIDE + top), w);
      lower = accumulate(lower, loadInputs(depth * STRIDE + top + 4), w);
    }
    workgroupBarrier();
  }

  let sums = array(upper, lower);
  for (var row = 0u; row < 8; row++) {
    for (var column = 0u; column < 4; column++) {
      store(corner.y + top + row, corner.x + columns[column], sums[row / 4][row % 4][column]);
    }
  }
}
