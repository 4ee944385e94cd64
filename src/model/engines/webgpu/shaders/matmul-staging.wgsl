// What the two matmul kernels for many rows share. A workgroup stages DEPTH vectors of each of its rows and columns
// at a time, and each invocation multiplies out 8 × 4 of them. Constants: TILE_ROWS, TILE_COLUMNS.

const_assert TILE_ROWS == TILE_COLUMNS;
const ACROSS = TILE_COLUMNS / 4;
const DOWN = TILE_ROWS / 8;
const DEPTH = 4;
// The padding spreads the staging writes over the banks of workgroup memory.
const STRIDE = TILE_ROWS + 2;

var<workgroup> stagedInputs: array<Vector, DEPTH * STRIDE>;
var<workgroup> stagedWeights: array<Vector, DEPTH * STRIDE>;

fn stage(corner: vec2u, first: u32, lane: u32) {
  for (var slot = lane; slot < DEPTH * TILE_ROWS; slot += ACROSS * DOWN) {
    let line = slot / DEPTH;
    let depth = slot % DEPTH;
    var inputs = Vector();
    var w = Vector();
    if (first + depth < layer.vectors) {
      inputs = x[inputRows(vec4u(corner.y + line)).x + first + depth];
      w = weightVector(weightRows(vec4u(corner.x + line)).x + first + depth);
    }
    stagedInputs[depth * STRIDE + line] = inputs;
    stagedWeights[depth * STRIDE + line] = w;
  }
}

// An invocation's columns in the tile. Interleaved, so that neighbouring lanes read and write neighbouring memory.
fn columnsOf(lane: vec3u) -> vec4u {
  return lane.x + ACROSS * vec4u(0, 1, 2, 3);
}

// The loops index a copy, so that the sums themselves never have to leave their registers.
fn storeSums(top: u32, columns: vec4u, upper: mat4x4f, lower: mat4x4f) {
  let sums = array(upper, lower);
  for (var row = 0u; row < 8; row++) {
    for (var column = 0u; column < 4; column++) {
      store(top + row, columns[column], sums[row / 4][row % 4][column]);
    }
  }
}
