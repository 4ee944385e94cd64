// From the tensors of a Hugging Face BERT checkpoint to a backbone's.
import type { BertWeights } from './networks/bert.ts';
import { MAX_SEQUENCE, type Linear, type Norm } from './ops.ts';
import { quantize } from './weights/quantize.ts';
import type { FloatTensor, Int8Tensor, Tensor } from './weights/tensor.ts';

export const WORD_EMBEDDINGS = 'bert.embeddings.word_embeddings.weight';

/** Renames the tensors, joins each layer's query, key and value, and rounds the matrices. */
export function convertCheckpoint(
  read: (name: string) => FloatTensor,
  layers: number,
  round: (matrix: FloatTensor) => Int8Tensor = quantize,
): BertWeights<Tensor> {
  const norm = (name: string): Norm<Tensor> => ({
    gain: read(`${name}.LayerNorm.gamma`),
    bias: read(`${name}.LayerNorm.beta`),
  });
  const linear = (...names: string[]): Linear<Tensor> => ({
    weight: round(stack(names.map((name) => read(`${name}.weight`)))),
    bias: stack(names.map((name) => read(`${name}.bias`))),
  });

  const { shape, values: segment } = read('bert.embeddings.token_type_embeddings.weight');
  const width = shape[1];
  const positions = read('bert.embeddings.position_embeddings.weight')
    .values.subarray(0, MAX_SEQUENCE * width)
    .map((value, i) => value + segment[i % width]);

  return {
    tokens: round(read(WORD_EMBEDDINGS)),
    positions: quantize({ shape: [MAX_SEQUENCE, width], values: positions }),
    norm: norm('bert.embeddings'),
    layers: Array.from({ length: layers }, (_, i) => `bert.encoder.layer.${i}`).map((layer) => ({
      qkv: linear(...['query', 'key', 'value'].map((part) => `${layer}.attention.self.${part}`)),
      projection: linear(`${layer}.attention.output.dense`),
      attentionNorm: norm(`${layer}.attention.output`),
      expand: linear(`${layer}.intermediate.dense`),
      contract: linear(`${layer}.output.dense`),
      outputNorm: norm(`${layer}.output`),
    })),
  };
}

/** Joins tensors of one shape along their first axis. */
function stack(parts: FloatTensor[]): FloatTensor {
  const [{ shape, values: first }] = parts;
  const values = new Float32Array(parts.length * first.length);
  parts.forEach((part, i) => values.set(part.values, i * first.length));
  return { shape: shape.with(0, parts.length * shape[0]), values };
}
