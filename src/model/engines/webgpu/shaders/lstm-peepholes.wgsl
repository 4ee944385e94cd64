// What both LSTM kernels share. There are WAYS directions, and FIRST_WAY is 1 if the only one is backwards.
// Constants: UNITS, WAYS, FIRST_WAY, PEEPHOLES.

@group(0) @binding(0) var<storage> starts: array<u32>;
@group(0) @binding(1) var<storage> peepholes: array<f32>;

// The cell's weights in a unit's input, forget and output gates.
fn peepholesOf(direction: u32, unit: u32) -> vec3f {
  let at = (3 * direction + vec3u(0, 1, 2)) * UNITS + unit;
  return select(vec3f(), vec3f(peepholes[at.x], peepholes[at.y], peepholes[at.z]), PEEPHOLES);
}
