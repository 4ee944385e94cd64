// A workgroup for each token: its lanes first share out the other tokens, to score them, and then the columns.
// Constants: the widths SCORES and VALUES, MAX_SEQUENCE, ADDITIVE_LIMIT, LANES.

@group(0) @binding(1) var<storage> qkv: array<vec4f>;
@group(0) @binding(2) var<storage> scorer: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> y: array<vec4f>;

// Places in a row of `qkv`.
const KEY = SCORES / 4;
const VALUE = 2 * KEY;
const STRIDE = VALUE + VALUES / 4;

var<workgroup> scores: array<f32, MAX_SEQUENCE>;

fn limited(row: u32, i: u32) -> vec4f {
  return clamp(qkv[row * STRIDE + i], vec4f(-ADDITIVE_LIMIT), vec4f(ADDITIVE_LIMIT));
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = group.x;
  let start = batch.tokens[row].start;
  let count = batch.tokens[row].end - start;

  for (var other = lane; other < count; other += LANES) {
    var score = 0.0;
    for (var i = 0u; i < SCORES / 4; i++) {
      score += dot(scorer[i], safeTanh(limited(row, i) + limited(start + other, KEY + i)));
    }
    scores[other] = score;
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
