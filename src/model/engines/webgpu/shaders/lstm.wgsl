// A workgroup for each sequence and direction, which loops over the tokens. SPLITS invocations share the sums of a
// unit, and a vector holds its input, forget, candidate and output gates.
// Constants: those of lstm-peepholes.wgsl, SPLITS, and the loads that an invocation has in flight, AHEAD.

@group(0) @binding(2) var<storage> gates: array<f32>;
@group(0) @binding(3) var<storage> recurrent: array<vec4f>; // From lstm-weights.wgsl.
@group(0) @binding(4) var<storage, read_write> y: array<f32>;

const SHARE = UNITS / SPLITS;
const_assert SHARE % AHEAD == 0;

var<workgroup> hidden: array<f32, UNITS>;
var<workgroup> shares: array<vec4f, SPLITS * UNITS>;

@compute @workgroup_size(SPLITS * UNITS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let start = starts[group.x];
  let end = starts[group.x + 1];
  let direction = group.y;
  let unit = lane % UNITS;
  let split = lane / UNITS;
  let peephole = peepholesOf(direction, unit);

  var cell = 0.0;
  for (var time = 0u; time < end - start; time++) {
    let row = select(start + time, end - 1 - time, direction + FIRST_WAY == 1);
    let at = (4 * (WAYS * row + direction) + vec4u(0, 1, 2, 3)) * UNITS + unit;
    var sums = vec4f(gates[at.x], gates[at.y], gates[at.z], gates[at.w]);
    var share = vec4f();
    for (var turn = 0u; turn < SHARE / AHEAD; turn++) {
      for (var ahead = 0u; ahead < AHEAD; ahead++) { // unrolled
        let input = split * SHARE + turn * AHEAD + ahead;
        share += hidden[input] * recurrent[(direction * UNITS + input) * UNITS + unit];
      }
    }
    shares[lane] = share;
    workgroupBarrier();

    if (split == 0) {
      for (var other = 0u; other < SPLITS; other++) {
        sums += shares[other * UNITS + unit];
      }
      sums += vec4f(peephole.xy * cell, 0, 0);
      var open = vec4f(sigmoid(sums).xy, safeTanh(sums).z, 0);
      cell = open.y * cell + open.x * open.z;
      open.w = sigmoid(sums + peephole.z * cell).w;
      let output = open.w * safeTanh(vec4f(cell)).x;
      let state = (WAYS * row + direction) * UNITS + unit;
      keep(state, hidden[unit], open, cell);
      hidden[unit] = output;
      y[state] = output;
    }
    workgroupBarrier();
  }
}
