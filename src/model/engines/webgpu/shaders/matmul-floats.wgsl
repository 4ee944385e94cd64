// What the two matmul kernels that multiply in f32 share.

alias Vector = vec4f;

@group(0) @binding(NEXT_BINDING + 2) var<storage> x: array<Vector>;
const OUTPUT_BINDING = NEXT_BINDING + 3;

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
