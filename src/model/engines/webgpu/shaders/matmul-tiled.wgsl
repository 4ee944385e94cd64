// For many rows. A workgroup stages DEPTH vectors of each of its rows and columns at a time. An invocation's rows and
// columns are interleaved with its neighbours', so that they read and write neighbouring memory.
// Constants: those of matmul.wgsl, DEPTH, and the INPUT_LOADS and WEIGHT_LOADS that an invocation stages.

const INVOCATIONS = ACROSS * DOWN;
// The rows or columns that one load by each invocation covers.
const LINES = INVOCATIONS / DEPTH;
// The padding spreads the staging writes over the banks of workgroup memory.
const INPUT_STRIDE = TILE_ROWS + 8 / DEPTH;
const WEIGHT_STRIDE = TILE_COLUMNS + 8 / DEPTH;

var<workgroup> stagedInputs: array<Vector, DEPTH * INPUT_STRIDE>;
var<workgroup> stagedWeights: array<Vector, DEPTH * WEIGHT_STRIDE>;
var<workgroup> stagedScales: array<f32, DEPTH / PARTS * TILE_ROWS>;

// An invocation's share of a stage, on its way from storage.
var<private> nextInputs: array<Vector, INPUT_LOADS>;
var<private> nextScales: array<f32, INPUT_LOADS>;
var<private> nextWeights: array<Vector, WEIGHT_LOADS>;

fn fetch(corner: vec2u, first: u32, lane: u32) {
  let vector = min(first + lane % DEPTH, layer.vectors - 1);
  for (var load = 0u; load < INPUT_LOADS; load++) { // unrolled
    let at = inputRow(corner.y + load * LINES + lane / DEPTH) + vector;
    nextInputs[load] = x[at];
    nextScales[load] = inputScale(at);
  }
  for (var load = 0u; load < WEIGHT_LOADS; load++) { // unrolled
    nextWeights[load] = weightVector(weightRow(corner.x + load * LINES + lane / DEPTH) + vector);
  }
}

fn stage(first: u32, lane: u32) {
  let depth = lane % DEPTH;
  for (var load = 0u; load < INPUT_LOADS; load++) { // unrolled
    let row = load * LINES + lane / DEPTH;
    stagedInputs[depth * INPUT_STRIDE + row] = nextInputs[load];
    if (depth % PARTS == 0) {
      stagedScales[depth / PARTS * TILE_ROWS + row] = nextScales[load];
    }
  }
  for (var load = 0u; load < WEIGHT_LOADS; load++) { // unrolled
    // Past the end of a row, zeros cancel the inputs that `fetch` repeats.
    stagedWeights[depth * WEIGHT_STRIDE + load * LINES + lane / DEPTH] =
      select(Vector(), nextWeights[load], first + depth < layer.vectors);
  }
}

@compute @workgroup_size(INVOCATIONS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let corner = group.xy * vec2u(TILE_COLUMNS, TILE_ROWS);
  let top = lane / ACROSS;
  let left = lane % ACROSS;

  var sums: array<array<f32, COLUMNS>, ROWS>;
  fetch(corner, 0, lane);
  for (var first = 0u; first < layer.vectors; first += DEPTH) {
    stage(first, lane);
    workgroupBarrier();
    // These loads arrive while this stage is multiplied out.
    fetch(corner, first + DEPTH, lane);
    for (var run = 0u; run < DEPTH / PARTS; run++) {
      var columnWeights: array<Run, COLUMNS>;
      for (var column = 0u; column < COLUMNS; column++) { // unrolled
        for (var part = 0u; part < PARTS; part++) { // unrolled
          columnWeights[column][part] = stagedWeights[(run * PARTS + part) * WEIGHT_STRIDE + column * ACROSS + left];
        }
      }
      for (var row = 0u; row < ROWS; row++) { // unrolled
        let scale = stagedScales[run * TILE_ROWS + row * DOWN + top];
        var inputs: Run;
        for (var part = 0u; part < PARTS; part++) { // unrolled
          inputs[part] = stagedInputs[(run * PARTS + part) * INPUT_STRIDE + row * DOWN + top];
        }
        for (var column = 0u; column < COLUMNS; column++) { // unrolled
          sums[row][column] = addProduct(sums[row][column], inputs, scale, columnWeights[column]);
        }
      }
    }
    workgroupBarrier();
  }

  // The loop shifts the rows up, since indexing them would take the sums out of their registers.
  for (var stored = 0u; stored < ROWS; stored++) {
    for (var column = 0u; column < COLUMNS; column++) { // unrolled
      store(corner.y + stored * DOWN + top, corner.x + column * ACROSS + left, sums[0][column]);
    }
    for (var row = 0u; row < ROWS; row++) { // unrolled
      sums[row] = sums[min(row + 1, ROWS - 1)];
    }
  }
}
