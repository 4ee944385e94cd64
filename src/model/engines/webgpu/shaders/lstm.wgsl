// A workgroup for each sequence and direction, which loops over the tokens. A lane has one unit, or several in a
// very wide layer, and a vector holds a unit's input, forget, candidate and output gates.
// Constants: those of lstm-peepholes.wgsl.

@group(0) @binding(2) var<storage> gates: array<f32>;
@group(0) @binding(3) var<storage> recurrent: array<vec4f>; // From lstm-weights.wgsl.
@group(0) @binding(4) var<storage, read_write> y: array<f32>;

// Steps write the two halves in turn, so each needs only one barrier.
var<workgroup> hidden: array<array<f32, UNITS>, 2>;
var<workgroup> cells: array<f32, UNITS>;

@compute @workgroup_size(INVOCATIONS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let start = starts[group.x];
  let end = starts[group.x + 1];
  let direction = group.y;

  for (var time = 0u; time < end - start; time++) {
    let row = select(start + time, end - 1 - time, direction + FIRST_WAY == 1);
    for (var unit = lane; unit < UNITS; unit += INVOCATIONS) {
      let at = (4 * (WAYS * row + direction) + vec4u(0, 1, 2, 3)) * UNITS + unit;
      var sums = vec4f(gates[at.x], gates[at.y], gates[at.z], gates[at.w]);
      for (var input = 0u; input < UNITS; input++) {
        sums += hidden[time % 2][input] * recurrent[(direction * UNITS + input) * UNITS + unit];
      }
      let peephole = peepholesOf(direction, unit);
      sums += vec4f(peephole.xy * cells[unit], 0, 0);
      var open = vec4f(sigmoid(sums).xy, safeTanh(sums).z, 0);
      let cell = open.y * cells[unit] + open.x * open.z;
      open.w = sigmoid(sums + peephole.z * cell).w;
      let output = open.w * safeTanh(vec4f(cell)).x;
      cells[unit] = cell;
      hidden[1 - time % 2][unit] = output;
      y[(WAYS * row + direction) * UNITS + unit] = output;
      keep((WAYS * row + direction) * UNITS + unit, hidden[time % 2][unit], open, cell);
    }
    workgroupBarrier();
  }
}
