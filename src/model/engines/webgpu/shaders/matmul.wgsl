// What all matmul kernels share. Their sizes are not constants, because they are the slowest kernels to compile
// and a network has a dozen shapes.

struct Layer {
  // In a row of `x`, and of the weights.
  vectors: u32,
  outputs: u32,
  hasGelu: u32,
}

@group(0) @binding(NEXT_BINDING) var<storage> bias: array<f32>;
@group(0) @binding(NEXT_BINDING + 1) var<uniform> layer: Layer;
@group(0) @binding(OUTPUT_BINDING) var<storage, read_write> y: array<f32>;

// Where rows of `x` and of the weights begin. A tile that overhangs repeats the last, and `store` drops the result.
fn inputRows(rows: vec4u) -> vec4u {
  return min(rows, vec4u(batch.count - 1)) * layer.vectors;
}

fn weightRows(columns: vec4u) -> vec4u {
  return min(columns, vec4u(layer.outputs - 1)) * layer.vectors;
}

fn store(row: u32, column: u32, sum: f32) {
  if (row < batch.count && column < layer.outputs) {
    let value = sum * rowScale(column) + bias[column];
    y[row * layer.outputs + column] = select(value, gelu(value), layer.hasGelu == 1);
  }
}
