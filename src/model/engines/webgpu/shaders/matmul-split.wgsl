// For few rows. SPLITS invocations share an 8 × 4 block of outputs: each sums over its own inputs, straight from
// storage, and the shares are added at the end. Constants: TILE_ROWS, TILE_COLUMNS.

const_assert TILE_ROWS == 8;
const SPLITS = TILE_ROWS;
const BLOCKS = TILE_COLUMNS / 4;
const FOUR = vec4u(0, 1, 2, 3);

// One row at a time: clearing room for all eight would take SwiftShader longer than the product.
var<workgroup> shares: array<array<vec4f, SPLITS>, BLOCKS>;

fn loadInputs(at: vec4u) -> mat4x4f {
  return mat4x4f(x[at.x], x[at.y], x[at.z], x[at.w]);
}

@compute @workgroup_size(SPLITS, BLOCKS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  let top = group.y * TILE_ROWS;
  let columns = group.x * TILE_COLUMNS + 4 * lane.y + FOUR;
  let upperRows = inputRows(top + FOUR);
  let lowerRows = inputRows(top + 4 + FOUR);
  let weightStarts = weightRows(columns);

  var upper = mat4x4f();
  var lower = mat4x4f();
  for (var i = lane.x; i < layer.vectors; i += SPLITS) {
    let at = weightStarts + i;
    let w = mat4x4f(weightVector(at.x), weightVector(at.y), weightVector(at.z), weightVector(at.w));
    upper = accumulate(upper, loadInputs(upperRows + i), w);
    lower = accumulate(lower, loadInputs(lowerRows + i), w);
  }

  // Lane r gathers row r.
  let halves = array(upper, lower);
  var sums = vec4f();
  for (var row = 0u; row < TILE_ROWS; row++) {
    shares[lane.y][lane.x] = halves[row / 4][row % 4];
    workgroupBarrier();
    if (lane.x == row) {
      for (var split = 0; split < SPLITS; split++) {
        sums += shares[lane.y][split];
      }
    }
    workgroupBarrier();
  }
  for (var column = 0; column < 4; column++) {
    store(top + lane.x, columns[column], sums[column]);
  }
}
