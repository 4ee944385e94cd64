// Rounds a kernel's output to int8 for matmul-packed.wgsl, with a scale for each block of a row, so that one of BERT's
// outliers coarsens only its own block. The kernel gives `outputVector` and OUTPUT_BINDING. Constants: BLOCK_VECTORS.

@group(0) @binding(OUTPUT_BINDING + 1) var<storage, read_write> rounded: array<vec4u>;
@group(0) @binding(OUTPUT_BINDING + 2) var<storage, read_write> roundedScales: array<f32>;

fn roundBlock(block: u32) {
  // If nothing reads them, both outputs are stubs. So one pipeline serves either way.
  if (arrayLength(&roundedScales) == 1) {
    return;
  }
  var values: array<vec4f, BLOCK_VECTORS>;
  // Above zero, so that a block of zeros can be divided by it.
  var magnitudes = vec4f(1e-30);
  for (var i = 0u; i < BLOCK_VECTORS; i++) { // unrolled
    values[i] = outputVector(block * BLOCK_VECTORS + i);
    magnitudes = max(magnitudes, abs(values[i]));
  }
  let largest = max(max(magnitudes.x, magnitudes.y), max(magnitudes.z, magnitudes.w));
  var words: array<vec4u, BLOCK_VECTORS / 4>;
  for (var i = 0u; i < BLOCK_VECTORS; i++) { // unrolled
    words[i / 4][i % 4] = pack4x8snorm(values[i] * (1 / largest));
    if (i % 4 == 3) {
      rounded[(block * BLOCK_VECTORS + i) / 4] = words[i / 4];
    }
  }
  roundedScales[block] = largest / 127;
}
