// What both matmul kernels share. A layer's sizes are not constants, because these are the slowest kernels to compile
// and a network has a dozen shapes. An invocation keeps ROWS × COLUMNS sums, and a workgroup has DOWN × ACROSS of those.
// Constants: ROWS, COLUMNS, DOWN, ACROSS, and the PARTS of a run.

struct Layer {
  // In a row of `x`, and of the weights.
  vectors: u32,
  outputs: u32,
  hasGelu: u32,
}

// The vectors of a row that are multiplied out in one go.
alias Run = array<Vector, PARTS>;

const TILE_ROWS = DOWN * ROWS;
const TILE_COLUMNS = ACROSS * COLUMNS;

// Not the whole batch, which would be a ninth storage buffer.
@group(0) @binding(0) var<uniform> tokens: u32;
@group(0) @binding(NEXT_BINDING) var<storage> bias: array<f32>;
@group(0) @binding(NEXT_BINDING + 1) var<uniform> layer: Layer;
@group(0) @binding(NEXT_BINDING + 2) var<storage> x: array<Vector>;
@group(0) @binding(OUTPUT_BINDING) var<storage, read_write> y: array<f32>;

// Where a row of `x` or of the weights begins. A tile that overhangs repeats the last, and `store` drops the result.
fn inputRow(row: u32) -> u32 {
  return min(row, tokens - 1) * layer.vectors;
}

fn weightRow(column: u32) -> u32 {
  return min(column, layer.outputs - 1) * layer.vectors;
}

fn store(row: u32, column: u32, sum: f32) {
  if (row < tokens && column < layer.outputs) {
    var value = sum * rowScale(column) + bias[column];
    if (layer.hasGelu == 1) {
      value = gelu(value);
    }
    y[row * layer.outputs + column] = value;
  }
}
