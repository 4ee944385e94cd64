// Devlin, Chang, Lee and Toutanova, "BERT: Pre-training of Deep Bidirectional Transformers for Language
// Understanding", 2019.
import { MAX_SEQUENCE, type Linear, type Norm, type Ops } from '../ops.ts';
import { linearSlots, slot, type Slot } from './shapes.ts';

export interface BertSizes {
  vocabulary: number;
  width: number;
  heads: number;
  feedForward: number;
  layers: number;
}

interface LayerWeights<T> {
  qkv: Linear<T>;
  projection: Linear<T>;
  attentionNorm: Norm<T>;
  expand: Linear<T>;
  contract: Linear<T>;
  outputNorm: Norm<T>;
}

export interface BertWeights<T> {
  tokens: T;
  /** Includes the embedding of the first segment, the only one in use. */
  positions: T;
  norm: Norm<T>;
  layers: LayerWeights<T>[];
}

/** The hidden states, each (tokens, width): the embeddings first, then those after layers 1 to `depth`. */
export function bert<T>(ops: Ops<T>, w: BertWeights<T>, heads: number, depth: number): T[] {
  const embedded = ops.scope(() =>
    ops.addNorm(ops.embed(w.tokens, 'id'), ops.embed(w.positions, 'position'), w.norm),
  );
  const states = [embedded];
  for (let i = 0; i < depth; i++) states.push(ops.scope(() => layer(ops, w.layers[i], heads, states[i])));
  return states;
}

function layer<T>(ops: Ops<T>, w: LayerWeights<T>, heads: number, x: T): T {
  const attended = ops.attention(ops.linear(x, w.qkv), heads);
  const mixed = ops.addNorm(ops.linear(attended, w.projection), x, w.attentionNorm);
  const expanded = ops.linear(mixed, w.expand, 'gelu'); // (tokens, feedForward)
  return ops.addNorm(ops.linear(expanded, w.contract), mixed, w.outputNorm);
}

export function bertSlots({ vocabulary, width, feedForward, layers }: BertSizes): BertWeights<Slot> {
  const norm = { gain: slot(width), bias: slot(width) };
  return {
    tokens: slot(vocabulary, width),
    positions: slot(MAX_SEQUENCE, width),
    norm,
    layers: Array.from({ length: layers }, () => ({
      qkv: linearSlots(width, 3 * width),
      projection: linearSlots(width, width),
      attentionNorm: norm,
      expand: linearSlots(width, feedForward),
      contract: linearSlots(feedForward, width),
      outputNorm: norm,
    })),
  };
}
