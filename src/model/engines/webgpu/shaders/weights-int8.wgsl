// A matrix of int8 with a scale for each row. weights-f32.wgsl has the same interface.

@group(0) @binding(1) var<storage> weights: array<u32>;
@group(0) @binding(2) var<storage> scales: array<f32>;
const NEXT_BINDING = 3;

fn weightVector(index: u32) -> vec4f {
  return unpack4x8snorm(weights[index]);
}

// Also undoes the division by 127 in `unpack4x8snorm`.
fn rowScale(row: u32) -> f32 {
  return 127 * scales[row];
}
