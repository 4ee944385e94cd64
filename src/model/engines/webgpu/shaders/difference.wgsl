// Compares two activations where they lie, which spares reading back many megabytes. A lane for each token.
// Constants: LANES.

@group(0) @binding(1) var<uniform> width: u32;
@group(0) @binding(2) var<storage> expected: array<f32>;
@group(0) @binding(3) var<storage> actual: array<f32>;
@group(0) @binding(4) var<storage, read_write> y: array<vec2u>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= batch.count) {
    return;
  }
  // As bits, magnitudes keep their order and NaN is the largest. `max` on floats would drop it.
  var largest = vec2u();
  for (var i = id.x * width; i < (id.x + 1) * width; i++) {
    largest = max(largest, bitcast<vec2u>(vec2f(expected[i], actual[i] - expected[i])) & vec2u(0x7fffffff));
  }
  y[id.x] = largest;
}
