// A workgroup for each sequence, which loops over the tokens. At each, its lanes share out the query's columns, then
// the keys, then the values' columns. It also keeps the `earlier` outputs and the `queries`, for the backward pass.
// Constants: the widths SCORES and VALUES, BACKWARDS, ADDITIVE_LIMIT, MAX_SEQUENCE, LANES.

@group(0) @binding(0) var<storage> starts: array<u32>;
@group(0) @binding(1) var<storage> kv: array<vec4f>;
@group(0) @binding(2) var<storage> queryWeights: array<vec4f>;
@group(0) @binding(3) var<storage> scorer: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> y: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> earlier: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> queries: array<vec4f>;

const KEY = SCORES / 4;
const VECTORS = VALUES / 4;
const STRIDE = KEY + VECTORS;
const LIMIT = vec4f(ADDITIVE_LIMIT);

var<workgroup> last: array<vec4f, VECTORS>;
var<workgroup> query: array<vec4f, KEY>;
var<workgroup> scores: array<f32, MAX_SEQUENCE>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let start = starts[group.x];
  let count = starts[group.x + 1] - start;

  for (var time = 0u; time < count; time++) {
    let row = start + select(time, count - 1 - time, BACKWARDS);
    for (var i = lane; i < KEY; i += LANES) {
      var sums = vec4f();
      for (var input = 0u; input < VECTORS; input++) {
        let at = (4 * i + vec4u(0, 1, 2, 3)) * VECTORS + input;
        sums += last[input] * mat4x4f(queryWeights[at.x], queryWeights[at.y], queryWeights[at.z], queryWeights[at.w]);
      }
      queries[row * KEY + i] = sums;
      query[i] = clamp(sums, -LIMIT, LIMIT);
    }
    workgroupBarrier();

    for (var key = lane; key < count; key += LANES) {
      var score = 0.0;
      for (var i = 0u; i < KEY; i++) {
        score += dot(scorer[i], safeTanh(query[i] + clamp(kv[(start + key) * STRIDE + i], -LIMIT, LIMIT)));
      }
      scores[key] = score;
    }
    workgroupBarrier();

    for (var i = lane; i < VECTORS; i += LANES) {
      var best = scores[0];
      for (var key = 1u; key < count; key++) {
        best = max(best, scores[key]);
      }
      var total = 0.0;
      var mixed = vec4f();
      for (var key = 0u; key < count; key++) {
        let weight = softmaxWeight(scores[key], best);
        total += weight;
        mixed += weight * kv[(start + key) * STRIDE + KEY + i];
      }
      earlier[row * VECTORS + i] = last[i];
      last[i] = mixed / total;
      y[row * VECTORS + i] = last[i];
    }
    workgroupBarrier();
  }
}
