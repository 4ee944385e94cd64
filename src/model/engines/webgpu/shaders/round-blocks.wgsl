// Rounds activations to int8, with a scale for each block of a row, so that one of BERT's outliers coarsens only its
// own block. A lane makes one word, and a token has a row of workgroups. Constants: BLOCK, LANES.

// In a row of `x`. It is not a constant, so that one pipeline serves every width.
@group(0) @binding(0) var<uniform> vectors: u32;
@group(0) @binding(1) var<storage> x: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> words: array<u32>;
@group(0) @binding(3) var<storage, read_write> scales: array<f32>;

const BLOCK_LANES = BLOCK / 4;
const_assert LANES % BLOCK_LANES == 0;

var<workgroup> magnitudes: array<f32, LANES>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let at = id.y * vectors + min(id.x, vectors - 1);
  let values = x[at];
  let pairs = max(abs(values.xy), abs(values.zw));
  magnitudes[lane] = max(pairs.x, pairs.y);
  workgroupBarrier();
  if (id.x >= vectors) {
    return;
  }

  // Above zero, so that a block of zeros can be divided by it.
  var largest = 1e-30;
  for (var i = 0u; i < BLOCK_LANES; i++) {
    largest = max(largest, magnitudes[lane - lane % BLOCK_LANES + i]);
  }
  words[at] = pack4x8snorm(values / largest);
  if (lane % BLOCK_LANES == 0) {
    scales[at / BLOCK_LANES] = largest / 127;
  }
}
