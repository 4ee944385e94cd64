import type { Kernel } from './graph.ts';
import activations from './shaders/activations.wgsl?raw';
import addNorm from './shaders/add-norm.wgsl?raw';
import add from './shaders/add.wgsl?raw';
import additiveAttention from './shaders/additive-attention.wgsl?raw';
import attention from './shaders/attention.wgsl?raw';
import batch from './shaders/batch.wgsl?raw';
import concat from './shaders/concat.wgsl?raw';
import embed from './shaders/embed.wgsl?raw';
import lstmWeights from './shaders/lstm-weights.wgsl?raw';
import lstm from './shaders/lstm.wgsl?raw';
import matmulSplit from './shaders/matmul-split.wgsl?raw';
import matmulTiled from './shaders/matmul-tiled.wgsl?raw';
import matmul from './shaders/matmul.wgsl?raw';
import sumTaps from './shaders/sum-taps.wgsl?raw';
import weightsF32 from './shaders/weights-f32.wgsl?raw';
import weightsInt8 from './shaders/weights-int8.wgsl?raw';

/** WGSL has no imports, so these are the files that make up each kernel. */
const SOURCES = {
  add: [add],
  addNorm: [addNorm],
  additiveAttention: [batch, activations, additiveAttention],
  attention: [batch, activations, attention],
  concat: [concat],
  embed: [batch, weightsInt8, embed],
  lstm: [activations, lstm],
  lstmWeights: [lstmWeights],
  splitF32: [batch, activations, weightsF32, matmul, matmulSplit],
  splitInt8: [batch, activations, weightsInt8, matmul, matmulSplit],
  sumTaps: [batch, sumTaps],
  tiledF32: [batch, activations, weightsF32, matmul, matmulTiled],
  tiledInt8: [batch, activations, weightsInt8, matmul, matmulTiled],
};

export type KernelName = keyof typeof SOURCES;
export type Constants = Record<string, number | boolean>;

/** The invocations in a workgroup, for every kernel that has no reason to choose otherwise. */
export const LANES = 64;

/**
 * A kernel for particular sizes. Its files list the constants that they need. These are `const` and not
 * `override`, which cannot size a function's arrays.
 */
export function kernel(name: KernelName, constants: Constants): Kernel {
  const declarations = Object.entries({ LANES, ...constants }).map(
    ([key, value]) => `const ${key} = ${value};`,
  );
  return { name, code: [...declarations, ...SOURCES[name]].join('\n') };
}
