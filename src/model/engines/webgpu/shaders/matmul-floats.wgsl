// Products in f32. matmul-packed.wgsl has the same interface.

alias Vector = vec4f;
const_assert PARTS == 1;

const OUTPUT_BINDING = NEXT_BINDING + 3;

fn inputScale(vector: u32) -> f32 {
  return 1;
}

// In this order, each term is one fused multiply-add.
fn addProduct(sum: f32, inputs: Run, scale: f32, columnWeights: Run) -> f32 {
  let a = inputs[0];
  let b = columnWeights[0];
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
