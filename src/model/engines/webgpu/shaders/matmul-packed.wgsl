// Products in int8, of the weights and the activations that rounding.wgsl made. A run is summed exactly in i32, and
// runs in f32, since each has its block's scale. It needs the language feature packed_4x8_integer_dot_product.
// matmul-floats.wgsl has the same interface. Constants: BLOCK.

// 16 values.
alias Vector = vec4u;

@group(0) @binding(1) var<storage> weights: array<Vector>;
@group(0) @binding(2) var<storage> scales: array<f32>;
const NEXT_BINDING = 3;
@group(0) @binding(NEXT_BINDING + 3) var<storage> inputScales: array<f32>;
const OUTPUT_BINDING = NEXT_BINDING + 4;

fn weightVector(index: u32) -> Vector {
  return weights[index];
}

fn rowScale(row: u32) -> f32 {
  return scales[row];
}

fn inputScale(vector: u32) -> f32 {
  return inputScales[vector / (BLOCK / 16)];
}

// In this order, each term is one instruction that also accumulates.
fn addDots(sum: i32, a: Vector, b: Vector) -> i32 {
  return sum + dot4I8Packed(a.x, b.x) + dot4I8Packed(a.y, b.y) + dot4I8Packed(a.z, b.z) + dot4I8Packed(a.w, b.w);
}

fn addProduct(sum: f32, inputs: Run, scale: f32, columnWeights: Run) -> f32 {
  var dots = 0;
  for (var part = 0u; part < PARTS; part++) { // unrolled
    dots = addDots(dots, inputs[part], columnWeights[part]);
  }
  return sum + scale * f32(dots);
}
