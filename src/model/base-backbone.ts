// Where bert-base-chinese comes from, and how it becomes a backbone.
import type { Backbone } from './backbone.ts';
import { MAX_SEQUENCE, type Linear, type Norm } from './ops.ts';
import { dequantize, quantize } from './weights/quantize.ts';
import { readSafetensors } from './weights/safetensors.ts';
import type { FloatTensor, Tensor } from './weights/tensor.ts';

export interface PinnedFile {
  /** Its path under the hub's origin. */
  path: string;
  bytes: number;
  sha256: string;
}

const REVISION = 'google-bert/bert-base-chinese/resolve/8f23c25b06e129b6c986331a13d8d025a92cf0ea';

export const BASE_CHECKPOINT: PinnedFile = {
  path: `${REVISION}/model.safetensors`,
  bytes: 411_553_788,
  sha256: '3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3',
};

export const BASE_VOCABULARY: PinnedFile = {
  path: `${REVISION}/vocab.txt`,
  bytes: 109_540,
  sha256: '45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c',
};

export const BASE_ID = 'base-1';

const SIZES = { vocabulary: 21128, width: 768, heads: 12, feedForward: 3072, layers: 12 };

/** Renames the checkpoint's tensors, joins each layer's query, key and value, and rounds the matrices to int8. */
export function convertBase(checkpoint: Uint8Array, vocabularyFile: Uint8Array): Backbone {
  const file = readSafetensors(checkpoint);
  const read = (name: string): FloatTensor => dequantize(file.tensor(`bert.${name}`));
  const norm = (name: string): Norm<Tensor> => ({
    gain: read(`${name}.LayerNorm.gamma`),
    bias: read(`${name}.LayerNorm.beta`),
  });
  const linear = (...names: string[]): Linear<Tensor> => ({
    weight: quantize(stack(names.map((name) => read(`${name}.weight`)))),
    bias: stack(names.map((name) => read(`${name}.bias`))),
  });

  const segment = read('embeddings.token_type_embeddings.weight').values;
  const positions = read('embeddings.position_embeddings.weight')
    .values.subarray(0, MAX_SEQUENCE * SIZES.width)
    .map((value, i) => value + segment[i % SIZES.width]);

  return {
    id: BASE_ID,
    sizes: SIZES,
    vocabulary: new TextDecoder().decode(vocabularyFile).split('\n').slice(0, SIZES.vocabulary),
    // The last three layers serve BERT's own training task, and tag names worse.
    featureLayers: [7, 8, 9],
    weights: {
      tokens: quantize(read('embeddings.word_embeddings.weight')),
      positions: quantize({ shape: [MAX_SEQUENCE, SIZES.width], values: positions }),
      norm: norm('embeddings'),
      layers: Array.from({ length: SIZES.layers }, (_, i) => `encoder.layer.${i}`).map((layer) => ({
        qkv: linear(...['query', 'key', 'value'].map((part) => `${layer}.attention.self.${part}`)),
        projection: linear(`${layer}.attention.output.dense`),
        attentionNorm: norm(`${layer}.attention.output`),
        expand: linear(`${layer}.intermediate.dense`),
        contract: linear(`${layer}.output.dense`),
        outputNorm: norm(`${layer}.output`),
      })),
    },
  };
}

/** Joins tensors of one shape along their first axis. */
function stack(parts: FloatTensor[]): FloatTensor {
  const [{ shape, values: first }] = parts;
  const values = new Float32Array(parts.length * first.length);
  parts.forEach((part, i) => values.set(part.values, i * first.length));
  return { shape: shape.with(0, parts.length * shape[0]), values };
}
