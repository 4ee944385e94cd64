// A workgroup for each token. Constants: the widths LEFT and RIGHT, LANES.

@group(0) @binding(0) var<storage> dOut: array<f32>;
@group(0) @binding(1) var<storage, read_write> dLeft: array<f32>;
@group(0) @binding(2) var<storage, read_write> dRight: array<f32>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var i = lane; i < LEFT + RIGHT; i += LANES) {
    let gradient = dOut[group.x * (LEFT + RIGHT) + i];
    if (i < LEFT) {
      dLeft[group.x * LEFT + i] = gradient;
    } else {
      dRight[group.x * RIGHT + i - LEFT] = gradient;
    }
  }
}
