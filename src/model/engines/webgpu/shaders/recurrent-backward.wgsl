// recurrent-attention.wgsl in reverse, divided in the same way. It gives the whole gradient of each token's mix: `dOut`
// plus what the later token's query passes back. Constants: those of additive-scores.wgsl, BACKWARDS, MAX_SEQUENCE, LANES.

@group(0) @binding(0) var<storage> starts: array<u32>;
@group(0) @binding(3) var<storage> queryWeights: array<vec4f>;
@group(0) @binding(4) var<storage> dOut: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> dMixes: array<vec4f>;

const VECTORS = VALUES / 4;

var<workgroup> dMix: array<vec4f, VECTORS>;
var<workgroup> dLaterQuery: array<vec4f, KEY>;
var<workgroup> scores: array<f32, MAX_SEQUENCE>;
var<workgroup> dWeights: array<f32, MAX_SEQUENCE>;

fn queryGradient(row: u32, start: u32, count: u32, i: u32) -> vec4f {
  var best = scores[0];
  for (var key = 1u; key < count; key++) {
    best = max(best, scores[key]);
  }
  var total = 0.0;
  var expected = 0.0;
  var slopes = vec4f();
  var dSum = vec4f();
  for (var key = 0u; key < count; key++) {
    let weight = softmaxWeight(scores[key], best);
    let squashed = squashedPair(row, start + key, i);
    let slope = weight * (1 - squashed * squashed);
    total += weight;
    expected += weight * dWeights[key];
    slopes += slope;
    dSum += slope * dWeights[key];
  }
  let gradient = scorer[i] * (dSum - slopes * expected / total) / total;
  return select(vec4f(), gradient, abs(qkv[row * STRIDE + i]) <= vec4f(ADDITIVE_LIMIT));
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let start = starts[group.x];
  let count = starts[group.x + 1] - start;

  for (var undone = 0u; undone < count; undone++) {
    let row = start + select(count - 1 - undone, undone, BACKWARDS);
    for (var i = lane; i < VECTORS; i += LANES) {
      var sum = dOut[row * VECTORS + i];
      for (var part = 0u; part < KEY; part++) {
        let at = (4 * part + vec4u(0, 1, 2, 3)) * VECTORS + i;
        sum += mat4x4f(queryWeights[at.x], queryWeights[at.y], queryWeights[at.z], queryWeights[at.w]) * dLaterQuery[part];
      }
      dMix[i] = sum;
      dMixes[row * VECTORS + i] = sum;
    }
    workgroupBarrier();

    for (var key = lane; key < count; key += LANES) {
      var dWeight = 0.0;
      for (var i = 0u; i < VECTORS; i++) {
        dWeight += dot(dMix[i], qkv[(start + key) * STRIDE + VALUE + i]);
      }
      dWeights[key] = dWeight;
      scores[key] = scorePair(row, start + key);
    }
    workgroupBarrier();

    for (var i = lane; i < KEY; i += LANES) {
      dLaterQuery[i] = queryGradient(row, start, count, i);
    }
    workgroupBarrier();
  }
}
