// The second half of additive attention's backward pass. A workgroup for each token, which gathers from the pairs
// that it is in, so nothing is written twice. Constants: those of additive-scores.wgsl,
// ADDS_OWN_VALUE, MAX_SEQUENCE, LANES.

@group(0) @binding(3) var<storage> dOut: array<vec4f>;
@group(0) @binding(4) var<storage> pairs: array<vec2f>; // From additive-pairs.wgsl.
@group(0) @binding(5) var<storage, read_write> dQkv: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> dScorers: array<vec4f>; // Each query's share.

fn valueGradient(row: u32, token: Token, i: u32) -> vec4f {
  var sum = select(vec4f(), dOut[row * (VALUES / 4) + i], ADDS_OWN_VALUE);
  for (var query = token.start; query < token.end; query++) {
    sum += pairs[query * MAX_SEQUENCE + row - token.start].x * dOut[query * (VALUES / 4) + i];
  }
  return sum;
}

fn queryOrKeyGradient(row: u32, token: Token, column: u32) -> vec4f {
  let isQuery = column < KEY;
  let i = column % KEY;
  var dSum = vec4f();
  var dScorer = vec4f();
  for (var other = token.start; other < token.end; other++) {
    let query = select(other, row, isQuery);
    let key = select(row, other, isQuery);
    let dScore = pairs[query * MAX_SEQUENCE + key - token.start].y;
    let squashed = squashedPair(query, key, i);
    dSum += dScore * (1 - squashed * squashed);
    dScorer += dScore * squashed;
  }
  if (isQuery) {
    dScorers[row * KEY + i] = dScorer;
  }
  return select(vec4f(), dSum * scorer[i], abs(qkv[row * STRIDE + column]) <= vec4f(ADDITIVE_LIMIT));
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = group.x;
  for (var column = lane; column < STRIDE; column += LANES) {
    if (column < VALUE) {
      dQkv[row * STRIDE + column] = queryOrKeyGradient(row, batch.tokens[row], column);
    } else {
      dQkv[row * STRIDE + column] = valueGradient(row, batch.tokens[row], column - VALUE);
    }
  }
}
