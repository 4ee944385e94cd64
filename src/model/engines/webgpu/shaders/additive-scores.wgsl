// What the kernels of additive attention share. Constants: the widths SCORES and VALUES, ADDITIVE_LIMIT.

@group(0) @binding(1) var<storage> qkv: array<vec4f>;
@group(0) @binding(2) var<storage> scorer: array<vec4f>;

// Places in a row of `qkv`.
const KEY = SCORES / 4;
const VALUE = 2 * KEY;
const STRIDE = VALUE + VALUES / 4;

fn limited(row: u32, i: u32) -> vec4f {
  return clamp(qkv[row * STRIDE + i], vec4f(-ADDITIVE_LIMIT), vec4f(ADDITIVE_LIMIT));
}

fn squashedPair(query: u32, key: u32, i: u32) -> vec4f {
  return safeTanh(limited(query, i) + limited(key, KEY + i));
}

fn scorePair(query: u32, key: u32) -> f32 {
  var score = 0.0;
  for (var i = 0u; i < KEY; i++) {
    score += dot(scorer[i], squashedPair(query, key, i));
  }
  return score;
}
