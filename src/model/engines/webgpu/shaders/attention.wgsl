// A workgroup for each head and each few queries of a sequence. Tokens go in fours, so all products are of 4 × 4
// matrices. Its invocations first share out the keys, to score them, and then the values' columns.
// Constants: HEAD_SIZE, the QUADS of queries in a workgroup, the SPLITS that share each,
// the fours of values that an invocation has in flight, AHEAD, MAX_SEQUENCE, BLOCK.

@group(0) @binding(0) var<storage> starts: array<u32>;
@group(0) @binding(1) var<storage> qkv: array<vec4f>;
const OUTPUT_BINDING = 2;
@group(0) @binding(OUTPUT_BINDING) var<storage, read_write> y: array<vec4f>;

const HEAD_VECTORS = HEAD_SIZE / 4;
const HEAD_BLOCKS = HEAD_SIZE / BLOCK;
const FOUR = vec4u(0, 1, 2, 3);
const LOWEST = vec4f(-1e30);

// A vector holds four queries' scores for one key, and later their weights.
var<workgroup> scores: array<array<vec4f, QUADS>, MAX_SEQUENCE>;
var<workgroup> bests: array<array<vec4f, QUADS>, SPLITS>;

// Four tokens' rows. Past the end of the sequence the last is repeated.
fn rowsOf(first: u32, start: u32, count: u32) -> vec4u {
  return start + min(first + FOUR, vec4u(count - 1));
}

fn load(at: vec4u) -> mat4x4f {
  return mat4x4f(qkv[at.x], qkv[at.y], qkv[at.z], qkv[at.w]);
}

// `sums + a * b`, in an order that makes each term one fused multiply-add.
fn addProduct(sums: mat4x4f, a: mat4x4f, b: mat4x4f) -> mat4x4f {
  var result: mat4x4f;
  for (var i = 0u; i < 4; i++) { // unrolled
    result[i] = sums[i] + a[0] * b[i].x + a[1] * b[i].y + a[2] * b[i].z + a[3] * b[i].w;
  }
  return result;
}

fn outputVector(index: u32) -> vec4f {
  return y[index];
}

@compute @workgroup_size(QUADS * SPLITS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let start = starts[group.z];
  let count = starts[group.z + 1] - start;
  if (4 * QUADS * group.x >= count) {
    return;
  }
  // In a row of the output. It is not a constant, so that one pipeline serves any number of heads.
  let vectors = grid.y * HEAD_VECTORS;
  let head = group.y * HEAD_VECTORS;
  let quad = lane % QUADS;
  let split = lane / QUADS;
  let top = 4 * (QUADS * group.x + quad);

  let queries = 3 * rowsOf(top, start, count) * vectors + head;
  var best = LOWEST;
  for (var first = 4 * split; first < count; first += 4 * SPLITS) {
    let keys = (3 * rowsOf(first, start, count) + 1) * vectors + head;
    var products = mat4x4f();
    for (var i = 0u; i < HEAD_VECTORS; i++) {
      products = addProduct(products, transpose(load(queries + i)), load(keys + i));
    }
    for (var key = 0u; key < 4; key++) { // unrolled
      let score = products[key] * inverseSqrt(f32(HEAD_SIZE));
      scores[first + key][quad] = score;
      best = max(best, score);
    }
  }
  bests[split][quad] = best;
  workgroupBarrier();

  for (var other = 0u; other < SPLITS; other++) {
    best = max(best, bests[other][quad]);
  }
  for (var key = split; key < (count + 3) / 4 * 4; key += SPLITS) {
    scores[key][quad] = select(vec4f(), softmaxWeights(scores[key][quad], best), key < count);
  }
  workgroupBarrier();

  for (var i = split; i < HEAD_VECTORS; i += SPLITS) {
    var totals = vec4f();
    var mixed = mat4x4f();
    for (var done = 0u; done < count; done += 4 * AHEAD) {
      for (var ahead = 0u; ahead < AHEAD; ahead++) { // unrolled
        // Workgroup memory starts as zeros, so keys past the end weigh nothing.
        let first = done + 4 * ahead;
        let weights = mat4x4f(scores[first][quad], scores[first + 1][quad], scores[first + 2][quad], scores[first + 3][quad]);
        totals += weights[0] + weights[1] + weights[2] + weights[3];
        let values = load((3 * rowsOf(first, start, count) + 2) * vectors + head + i);
        mixed = addProduct(mixed, values, transpose(weights));
      }
    }
    for (var query = 0u; query < 4; query++) { // unrolled
      if (top + query < count) {
        y[(start + top + query) * vectors + head + i] = mixed[query] / totals[query];
      }
    }
  }

  storageBarrier();
  for (var i = split; i < 4 * HEAD_BLOCKS; i += SPLITS) {
    if (top + i % 4 < count) {
      roundBlock(((start + top + i % 4) * grid.y + group.y) * HEAD_BLOCKS + i / 4);
    }
  }
}
