// A workgroup for each token. Constants: the widths LEFT and RIGHT, LANES.

@group(0) @binding(0) var<storage> left: array<f32>;
@group(0) @binding(1) var<storage> right: array<f32>;
@group(0) @binding(2) var<storage, read_write> y: array<f32>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = group.x * (LEFT + RIGHT);
  for (var i = lane; i < LEFT; i += LANES) {
    y[row + i] = left[group.x * LEFT + i];
  }
  for (var i = lane; i < RIGHT; i += LANES) {
    y[row + LEFT + i] = right[group.x * RIGHT + i];
  }
}
