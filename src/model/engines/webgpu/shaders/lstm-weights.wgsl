// Reorders the recurrent weights from (direction, gate, unit, input) to (direction, input, unit, gate), so that
// neighbouring lanes of lstm.wgsl, which reads them all at every token, read neighbouring memory.
// A workgroup for each input and direction. Constants: UNITS, LANES.

@group(0) @binding(0) var<storage> recurrent: array<f32>;
@group(0) @binding(1) var<storage, read_write> y: array<vec4f>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let input = group.x;
  let direction = group.y;
  for (var unit = lane; unit < UNITS; unit += LANES) {
    let at = ((4 * direction + vec4u(0, 1, 2, 3)) * UNITS + unit) * UNITS + input;
    y[(direction * UNITS + input) * UNITS + unit] =
      vec4f(recurrent[at.x], recurrent[at.y], recurrent[at.z], recurrent[at.w]);
  }
}
