import { remember } from '../../../remember.ts';
import type { Kernel } from './graph.ts';
import activations from './shaders/activations.wgsl?raw';
import adam from './shaders/adam.wgsl?raw';
import addNorm from './shaders/add-norm.wgsl?raw';
import add from './shaders/add.wgsl?raw';
import additiveAttention from './shaders/additive-attention.wgsl?raw';
import additiveBackward from './shaders/additive-backward.wgsl?raw';
import additivePairs from './shaders/additive-pairs.wgsl?raw';
import additiveScores from './shaders/additive-scores.wgsl?raw';
import attention from './shaders/attention.wgsl?raw';
import batch from './shaders/batch.wgsl?raw';
import columnSums from './shaders/column-sums.wgsl?raw';
import concatBackward from './shaders/concat-backward.wgsl?raw';
import concat from './shaders/concat.wgsl?raw';
import difference from './shaders/difference.wgsl?raw';
import dropout from './shaders/dropout.wgsl?raw';
import embedBackward from './shaders/embed-backward.wgsl?raw';
import embed from './shaders/embed.wgsl?raw';
import lstmBackward from './shaders/lstm-backward.wgsl?raw';
import lstmNoTrace from './shaders/lstm-no-trace.wgsl?raw';
import lstmPeepholes from './shaders/lstm-peepholes.wgsl?raw';
import lstmTrace from './shaders/lstm-trace.wgsl?raw';
import lstmWeights from './shaders/lstm-weights.wgsl?raw';
import lstm from './shaders/lstm.wgsl?raw';
import matmulBackward from './shaders/matmul-backward.wgsl?raw';
import matmulFloats from './shaders/matmul-floats.wgsl?raw';
import matmulPacked from './shaders/matmul-packed.wgsl?raw';
import matmulSplit from './shaders/matmul-split.wgsl?raw';
import matmulTiled from './shaders/matmul-tiled.wgsl?raw';
import matmul from './shaders/matmul.wgsl?raw';
import recurrentAttention from './shaders/recurrent-attention.wgsl?raw';
import recurrentBackward from './shaders/recurrent-backward.wgsl?raw';
import roundBlocks from './shaders/round-blocks.wgsl?raw';
import rounding from './shaders/rounding.wgsl?raw';
import sumParts from './shaders/sum-parts.wgsl?raw';
import sumSquares from './shaders/sum-squares.wgsl?raw';
import sumTapsBackward from './shaders/sum-taps-backward.wgsl?raw';
import sumTaps from './shaders/sum-taps.wgsl?raw';
import weightsF32 from './shaders/weights-f32.wgsl?raw';
import weightsInt8 from './shaders/weights-int8.wgsl?raw';
import { unroll } from './unroll.ts';

/** WGSL has no imports, so these are the files that make up each kernel. */
const SOURCES = {
  add: [add],
  addNorm: [rounding, addNorm],
  additiveAttention: [batch, activations, additiveScores, additiveAttention],
  attention: [activations, rounding, attention],
  concat: [concat],
  difference: [batch, difference],
  embedF32: [batch, weightsF32, embed],
  embedInt8: [batch, weightsInt8, embed],
  lstm: [activations, lstmPeepholes, lstmNoTrace, lstm],
  lstmWeights: [lstmWeights],
  recurrentAttention: [activations, recurrentAttention],
  roundBlocks: [rounding, roundBlocks],
  splitF32: [activations, rounding, weightsF32, matmulFloats, matmul, matmulSplit],
  splitInt8: [activations, rounding, weightsInt8, matmulFloats, matmul, matmulSplit],
  splitPacked: [activations, rounding, matmulPacked, matmul, matmulSplit],
  sumTaps: [batch, sumTaps],
  tiledF32: [activations, weightsF32, matmulFloats, matmul, matmulTiled],
  tiledInt8: [activations, weightsInt8, matmulFloats, matmul, matmulTiled],
  tiledPacked: [activations, matmulPacked, matmul, matmulTiled],

  // For training only.
  adam: [adam],
  additiveBackward: [batch, activations, additiveScores, additiveBackward],
  additivePairs: [batch, activations, additiveScores, additivePairs],
  columnSums: [batch, columnSums],
  concatBackward: [concatBackward],
  dropout: [dropout],
  embedBackward: [batch, embedBackward],
  lstmBackward: [activations, lstmPeepholes, lstmBackward],
  lstmTraced: [activations, lstmPeepholes, lstmTrace, lstm],
  matmulBackward: [batch, matmulBackward],
  recurrentBackward: [activations, additiveScores, recurrentBackward],
  sumParts: [sumParts],
  sumSquares: [sumSquares],
  sumTapsBackward: [batch, sumTapsBackward],
};

export type KernelName = keyof typeof SOURCES;
export type Constants = Record<string, number | boolean>;

/** The invocations in a workgroup, for every kernel that has no reason to choose otherwise. */
export const LANES = 64;
/** The activations that share a scale when they are rounded to int8. */
export const BLOCK = 32;

/** Every layer of every plan asks for its kernels again. */
const kernels = new Map<string, Kernel>();

/**
 * A kernel for particular sizes. Its files list the constants that they need. These are `const` and not
 * `override`, which cannot size a function's arrays.
 */
export function kernel(name: KernelName, sizes: Constants): Kernel {
  const constants = { LANES, BLOCK, BLOCK_VECTORS: BLOCK / 4, ...sizes };
  const declarations = Object.entries(constants).map(([key, value]) => `const ${key} = ${value};`);
  return remember(kernels, [name, ...declarations].join(), () => ({
    name,
    code: [...declarations, unroll(SOURCES[name].join('\n'), constants)].join('\n'),
  }));
}
