// A workgroup for each sequence and direction, which loops over the tokens. A lane has one unit, or several in a
// very wide layer, and a vector holds a unit's input, forget, candidate and output gates. Constants: UNITS.

@group(0) @binding(0) var<storage> starts: array<u32>;
@group(0) @binding(1) var<storage> gates: array<f32>;
@group(0) @binding(2) var<storage> recurrent: array<vec4f>; // From lstm-weights.wgsl.
@group(0) @binding(3) var<storage, read_write> y: array<f32>;

const INVOCATIONS = min(UNITS, 128);

// Steps write the two halves in turn, so each needs only one barrier.
var<workgroup> hidden: array<array<f32, UNITS>, 2>;
var<workgroup> cells: array<f32, UNITS>;

@compute @workgroup_size(INVOCATIONS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let start = starts[group.x];
  let end = starts[group.x + 1];
  let direction = group.y;

  for (var time = 0u; time < end - start; time++) {
    let row = select(start + time, end - 1 - time, direction == 1);
    for (var unit = lane; unit < UNITS; unit += INVOCATIONS) {
      let at = (8 * row + 4 * direction + vec4u(0, 1, 2, 3)) * UNITS + unit;
      var sums = vec4f(gates[at.x], gates[at.y], gates[at.z], gates[at.w]);
      for (var input = 0u; input < UNITS; input++) {
        sums += hidden[time % 2][input] * recurrent[(direction * UNITS + input) * UNITS + unit];
      }
      let open = vec4f(sigmoid(sums).xy, safeTanh(sums).z, sigmoid(sums).w);
      let cell = open.y * cells[unit] + open.x * open.z;
      let output = open.w * safeTanh(vec4f(cell)).x;
      cells[unit] = cell;
      hidden[1 - time % 2][unit] = output;
      y[(2 * row + direction) * UNITS + unit] = output;
      keep((2 * row + direction) * UNITS + unit, open, cell);
    }
    workgroupBarrier();
  }
}
