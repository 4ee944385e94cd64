// For many rows, in f32. matmul-staging.wgsl lays out the tile.

fn loadInputs(at: u32) -> mat4x4f {
  return mat4x4f(stagedInputs[at], stagedInputs[at + 1], stagedInputs[at + 2], stagedInputs[at + 3]);
}

@compute @workgroup_size(ACROSS, DOWN)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  let corner = group.xy * TILE_ROWS;
  let top = 8 * lane.y;
  let columns = columnsOf(lane);

  var upper = mat4x4f();
  var lower = mat4x4f();
  for (var first = 0u; first < layer.vectors; first += DEPTH) {
    stage(corner, first, lane.y * ACROSS + lane.x);
    workgroupBarrier();
    for (var depth = 0u; depth < DEPTH; depth++) {
      let at = depth * STRIDE + columns;
      let w = mat4x4f(stagedWeights[at.x], stagedWeights[at.y], stagedWeights[at.z], stagedWeights[at.w]);
      upper = accumulate(upper, loadInputs(depth * STRIDE + top), w);
      lower = accumulate(lower, loadInputs(depth * STRIDE + top + 4), w);
    }
    workgroupBarrier();
  }
  storeSums(corner.y + top, corner.x + columns, upper, lower);
}
