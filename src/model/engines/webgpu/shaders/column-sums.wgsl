// Each column's sum over the tokens. A workgroup has COLUMNS of them, and shares out the rows. Constants: COLUMNS.

@group(0) @binding(1) var<uniform> width: u32;
@group(0) @binding(2) var<storage> x: array<f32>;
@group(0) @binding(3) var<storage, read_write> y: array<f32>;

const SPLITS = 16;

var<workgroup> shares: array<array<f32, COLUMNS>, SPLITS>;

@compute @workgroup_size(COLUMNS, SPLITS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  var sum = 0.0;
  for (var row = lane.y; row < batch.count; row += SPLITS) {
    sum += x[row * width + min(id.x, width - 1)];
  }
  shares[lane.y][lane.x] = sum;
  workgroupBarrier();
  if (lane.y == 0 && id.x < width) {
    for (var split = 1; split < SPLITS; split++) {
      sum += shares[split][lane.x];
    }
    y[id.x] = sum;
  }
}
