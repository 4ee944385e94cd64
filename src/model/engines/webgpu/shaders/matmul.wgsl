// What both matmul kernels share. Their sizes are not constants, because they are the slowest kernels to compile
// and a network has a dozen shapes.

struct Layer {
  // A quarter of the number of inputs.
  vectors: u32,
  outputs: u32,
  hasGelu: u32,
}

@group(0) @binding(NEXT_BINDING) var<storage> bias: array<f32>;
@group(0) @binding(NEXT_BINDING + 1) var<uniform> layer: Layer;
@group(0) @binding(NEXT_BINDING + 2) var<storage> x: array<vec4f>;
@group(0) @binding(NEXT_BINDING + 3) var<storage, read_write> y: array<f32>;

// Where rows of `x` and of the weights begin. A tile that overhangs repeats the last, and `store` drops the result.
fn inputRows(rows: vec4u) -> vec4u {
  return min(rows, vec4u(batch.count - 1)) * layer.vectors;
}

fn weightRows(columns: vec4u) -> vec4u {
  return min(columns, vec4u(layer.outputs - 1)) * layer.vectors;
}

// Adds four inputs' products to a 4 × 4 block. `sums[r]` and `inputs[r]` belong to row r, `w[c]` to column c.
// Matrices stay in registers on every driver, which arrays in loops do not.
fn accumulate(sums: mat4x4f, inputs: mat4x4f, w: mat4x4f) -> mat4x4f {
  let byInput = transpose(w);
  return mat4x4f(
    accumulateRow(sums[0], inputs[0], byInput),
    accumulateRow(sums[1], inputs[1], byInput),
    accumulateRow(sums[2], inputs[2], byInput),
    accumulateRow(sums[3], inputs[3], byInput),
  );
}

// In this order, each term is one fused multiply-add.
fn accumulateRow(sums: vec4f, inputs: vec4f, w: mat4x4f) -> vec4f {
  return sums + inputs.x * w[0] + inputs.y * w[1] + inputs.z * w[2] + inputs.w * w[3];
}

fn store(row: u32, column: u32, sum: f32) {
  if (row < batch.count && column < layer.outputs) {
    let value = sum * rowScale(column) + bias[column];
    y[row * layer.outputs + column] = select(value, gelu(value), layer.hasGelu == 1);
  }
}
