// An invocation for each token and head. The softmax is online (Milakov and Gimelshein, 2018): one pass over the
// keys rescales the sums whenever the best score rises, so no score is stored.
// Constants: WIDTH of the output, HEAD_SIZE, LANES.

@group(0) @binding(1) var<storage> qkv: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> y: array<vec4f>;

const VECTORS = WIDTH / 4;
const HEAD_VECTORS = HEAD_SIZE / 4;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x;
  if (row >= batch.count) {
    return;
  }
  let token = batch.tokens[row];
  let head = id.y * HEAD_VECTORS;

  var query: array<vec4f, HEAD_VECTORS>;
  for (var i = 0u; i < HEAD_VECTORS; i++) {
    query[i] = qkv[3 * row * VECTORS + head + i] * inverseSqrt(f32(HEAD_SIZE));
  }

  var best = -1e30f;
  var total = 0.0;
  var mixed: array<vec4f, HEAD_VECTORS>;
  for (var other = token.start; other < token.end; other++) {
    let key = (3 * other + 1) * VECTORS + head;
    var products = vec4f();
    for (var i = 0u; i < HEAD_VECTORS; i++) {
      products += query[i] * qkv[key + i];
    }
    let score = dot(products, vec4f(1));

    let newBest = max(best, score);
    let decay = softmaxWeight(best, newBest);
    let weight = softmaxWeight(score, newBest);
    best = newBest;
    total = total * decay + weight;
    for (var i = 0u; i < HEAD_VECTORS; i++) {
      mixed[i] = mixed[i] * decay + weight * qkv[key + VECTORS + i];
    }
  }

  for (var i = 0u; i < HEAD_VECTORS; i++) {
    y[row * VECTORS + head + i] = mixed[i] / total;
  }
}
