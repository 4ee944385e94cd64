// A workgroup for each token: its lanes first share out the other tokens, to score them, and then the columns.
// Constants: those of additive-scores.wgsl, MAX_SEQUENCE, LANES.

@group(0) @binding(3) var<storage, read_write> y: array<vec4f>;

var<workgroup> scores: array<f32, MAX_SEQUENCE>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = group.x;
  let start = batch.tokens[row].start;
  let count = batch.tokens[row].end - start;

  for (var other = lane; other < count; other += LANES) {
    scores[other] = scorePair(row, start + other);
  }
  workgroupBarrier();

  for (var i = lane; i < VALUES / 4; i += LANES) {
    var best = scores[0];
    for (var other = 1u; other < count; other++) {
      best = max(best, scores[other]);
    }
    var total = 0.0;
    var mixed = vec4f();
    for (var other = 0u; other < count; other++) {
      let weight = softmaxWeight(scores[other], best);
      total += weight;
      mixed += weight * qkv[(start + other) * STRIDE + VALUE + i];
    }
    y[row * (VALUES / 4) + i] = qkv[row * STRIDE + VALUE + i] + mixed / total;
  }
}
