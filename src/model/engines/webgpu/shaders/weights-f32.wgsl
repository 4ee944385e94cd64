// A matrix of f32. weights-int8.wgsl has the same interface.

@group(0) @binding(1) var<storage> weights: array<vec4f>;
const NEXT_BINDING = 2;

fn weightVector(index: u32) -> vec4f {
  return weights[index];
}

fn rowScale(row: u32) -> f32 {
  return 1;
}
