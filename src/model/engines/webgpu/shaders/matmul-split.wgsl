// For few rows. SPLITS invocations share each block of sums: each takes its own runs of the inputs, straight from
// storage, and the shares are added at the end. Constants: those of matmul.wgsl, SPLITS.

const INVOCATIONS = SPLITS * ACROSS * DOWN;
const TILE = TILE_ROWS * TILE_COLUMNS;

var<workgroup> shares: array<f32, SPLITS * TILE>;

// Each split's are rotated, which spreads the writes over the banks of workgroup memory.
fn shareAt(split: u32, output: u32) -> u32 {
  return split * TILE + (output + split) % TILE;
}

fn outputVector(index: u32) -> vec4f {
  return vec4f(y[4 * index], y[4 * index + 1], y[4 * index + 2], y[4 * index + 3]);
}

@compute @workgroup_size(INVOCATIONS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let corner = group.xy * vec2u(TILE_COLUMNS, TILE_ROWS);
  let split = lane % SPLITS;
  let top = lane / SPLITS % DOWN * ROWS;
  let left = lane / SPLITS / DOWN * COLUMNS;

  var sums: array<array<f32, COLUMNS>, ROWS>;
  for (var first = split * PARTS; first < layer.vectors; first += SPLITS * PARTS) {
    var columnWeights: array<Run, COLUMNS>;
    for (var column = 0u; column < COLUMNS; column++) { // unrolled
      for (var part = 0u; part < PARTS; part++) { // unrolled
        columnWeights[column][part] = weightVector(weightRow(corner.x + left + column) + first + part);
      }
    }
    for (var row = 0u; row < ROWS; row++) { // unrolled
      let at = inputRow(corner.y + top + row) + first;
      let scale = inputScale(at);
      var inputs: Run;
      for (var part = 0u; part < PARTS; part++) { // unrolled
        inputs[part] = x[at + part];
      }
      for (var column = 0u; column < COLUMNS; column++) { // unrolled
        sums[row][column] = addProduct(sums[row][column], inputs, scale, columnWeights[column]);
      }
    }
  }

  for (var row = 0u; row < ROWS; row++) { // unrolled
    for (var column = 0u; column < COLUMNS; column++) { // unrolled
      shares[shareAt(split, (top + row) * TILE_COLUMNS + left + column)] = sums[row][column];
    }
  }
  workgroupBarrier();
  for (var output = lane; output < TILE; output += INVOCATIONS) {
    var sum = 0.0;
    for (var other = 0u; other < SPLITS; other++) {
      sum += shares[shareAt(other, output)];
    }
    store(corner.y + output / TILE_COLUMNS, corner.x + output % TILE_COLUMNS, sum);
  }

  storageBarrier();
  if (lane < TILE_ROWS && corner.y + lane < tokens) {
    roundBlock(((corner.y + lane) * layer.outputs + corner.x) / BLOCK);
  }
}
