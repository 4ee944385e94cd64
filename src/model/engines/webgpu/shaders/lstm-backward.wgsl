// lstm.wgsl in reverse. A lane has one unit, or several in a very wide layer. `dPeepholes` gets each token's share.
// Constants: those of lstm-peepholes.wgsl.

@group(0) @binding(2) var<storage> dOut: array<f32>;
@group(0) @binding(3) var<storage> opened: array<vec4f>;
@group(0) @binding(4) var<storage> cells: array<f32>;
@group(0) @binding(5) var<storage> recurrent: array<f32>;
@group(0) @binding(6) var<storage, read_write> dGates: array<f32>;
@group(0) @binding(7) var<storage, read_write> dPeepholes: array<f32>;

const INVOCATIONS = min(UNITS, 128);
const GATES = vec4u(0, 1, 2, 3);

// Steps write the two halves in turn, so each needs only one barrier.
var<workgroup> dLaterGates: array<array<vec4f, UNITS>, 2>;
var<workgroup> dLaterCells: array<f32, UNITS>;

// What the later step's gates pass back to a unit. In their own order, neighbouring lanes' weights are neighbours.
fn dThroughGates(half: u32, direction: u32, unit: u32) -> f32 {
  var sums = vec4f();
  for (var reader = 0u; reader < UNITS; reader++) {
    let at = ((4 * direction + GATES) * UNITS + reader) * UNITS + unit;
    sums += dLaterGates[half][reader] * vec4f(recurrent[at.x], recurrent[at.y], recurrent[at.z], recurrent[at.w]);
  }
  return dot(sums, vec4f(1));
}

@compute @workgroup_size(INVOCATIONS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = starts[group.x];
  let length = starts[group.x + 1] - first;
  let direction = group.y;
  let backwards = direction + FIRST_WAY == 1;

  for (var undone = 0u; undone < length; undone++) {
    let row = first + select(length - 1 - undone, undone, backwards);
    for (var unit = lane; unit < UNITS; unit += INVOCATIONS) {
      let place = WAYS * row + direction;
      let state = place * UNITS + unit;
      var lastCell = 0.0;
      if (undone + 1 < length) {
        lastCell = cells[select(state - WAYS * UNITS, state + WAYS * UNITS, backwards)];
      }

      let peephole = peepholesOf(direction, unit);
      let open = opened[state];
      let squashed = safeTanh(vec4f(cells[state])).x;
      let dHidden = dOut[state] + dThroughGates(undone % 2, direction, unit);
      var slopes = open * (1 - open);
      slopes.z = 1 - open.z * open.z;
      let dCell = dHidden * (open.w * (1 - squashed * squashed) + squashed * slopes.w * peephole.z) + dLaterCells[unit];
      let dSums = slopes * vec4f(dCell * open.z, dCell * lastCell, dCell * open.x, dHidden * squashed);

      dLaterCells[unit] = dot(dSums.xy, peephole.xy) + dCell * open.y;
      dLaterGates[1 - undone % 2][unit] = dSums;
      for (var gate = 0u; gate < 4; gate++) {
        dGates[(4 * place + gate) * UNITS + unit] = dSums[gate];
      }
      let shares = dSums.xyw * vec3f(lastCell, lastCell, cells[state]);
      for (var gate = 0u; gate < 3; gate++) {
        dPeepholes[(3 * place + gate) * UNITS + unit] = shares[gate];
      }
    }
    workgroupBarrier();
  }
}
