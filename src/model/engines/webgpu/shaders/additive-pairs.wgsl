// The first half of additive attention's backward pass: for each pair of tokens, its weight and the gradient of
// its score. A workgroup for each query. Constants: those of additive-scores.wgsl, MAX_SEQUENCE, LANES.

@group(0) @binding(3) var<storage> dOut: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> pairs: array<vec2f>;

var<workgroup> scores: array<f32, MAX_SEQUENCE>;
var<workgroup> dWeights: array<f32, MAX_SEQUENCE>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let query = group.x;
  let token = batch.tokens[query];
  let count = token.end - token.start;

  for (var key = lane; key < count; key += LANES) {
    var products = vec4f();
    for (var i = 0u; i < VALUES / 4; i++) {
      products += dOut[query * (VALUES / 4) + i] * qkv[(token.start + key) * STRIDE + VALUE + i];
    }
    dWeights[key] = dot(products, vec4f(1));
    scores[key] = scorePair(query, token.start + key);
  }
  workgroupBarrier();

  var best = scores[0];
  for (var key = 1u; key < count; key++) {
    best = max(best, scores[key]);
  }
  var total = 0.0;
  var expected = 0.0;
  for (var key = 0u; key < count; key++) {
    let weight = softmaxWeight(scores[key], best);
    total += weight;
    expected += weight * dWeights[key];
  }
  for (var key = lane; key < count; key += LANES) {
    let weight = softmaxWeight(scores[key], best) / total;
    pairs[query * MAX_SEQUENCE + key] = vec2f(weight, weight * (dWeights[key] - expected / total));
  }
}
