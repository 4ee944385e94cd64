import type { Tensor } from './weights/tensor.ts';

/** Token sequences packed end to end. There is no padding, and no sequence affects another. */
export interface Batch {
  ids: Int32Array;
  /** Where each sequence begins in `ids`, then `ids.length`. Neither a batch nor a sequence is empty. */
  starts: Int32Array;
}

/** The most tokens in one sequence of a batch. */
export const MAX_SEQUENCE = 128;

export interface Linear<T> {
  /** (outputs, inputs); int8 in a backbone, f32 in a head. */
  weight: T;
  bias: T;
}

export interface Norm<T> {
  gain: T;
  bias: T;
}

export interface Lstm<T> {
  /** (4 × units, units) for each direction. */
  recurrent: T;
  /** For each direction, the cell's weight in each unit's input, forget and output gate. */
  peepholes?: T;
}

export interface RecurrentAttention<T> {
  /** (scores, values) */
  query: T;
  scorer: T;
}

export type Direction = 'forwards' | 'backwards';

/** The directions that an LSTM runs in. */
export type Directions = [Direction] | ['forwards', 'backwards'];

export const NORM_EPSILON = 1e-12;

/**
 * What a network is written in, for one batch. Every activation is (tokens, width).
 * Widths, head sizes and LSTM units are multiples of 4, except that `linear` may give any width.
 * test/support/tfjs/ops.ts defines each op in stock TensorFlow.js.
 */
export interface Ops<T> {
  /** Each token's row of a table, chosen by its id or by its position in its sequence. */
  embed(table: T, by: 'id' | 'position'): T;
  /** `x · weightᵀ + bias`. GELU is the exact one, with erf. */
  linear(x: T, layer: Linear<T>, activation?: 'gelu'): T;
  /** Layer normalisation of `x + residual`. */
  addNorm(x: T, residual: T, norm: Norm<T>): T;
  /** Scaled dot-product attention. A row of `qkv` is its query, key and value, each split among the heads. */
  attention(qkv: T, heads: number): T;
  /**
   * An LSTM in each direction, side by side. A row of `gates` is the input's share of the input, forget, candidate
   * and output gates, for each direction in turn. The output gate's peephole sees the new cell, and the others the last.
   */
  lstm(gates: T, layer: Lstm<T>, directions: Directions): T;
  /**
   * `v_i + Σ_j softmax_j(scorer · tanh(q_i + k_j)) v_j`. A row of `qkv` is q and k, each as wide as `scorer`,
   * then v. Both q and k are clamped to ±`ADDITIVE_LIMIT`.
   */
  additiveAttention(qkv: T, scorer: T): T;
  /**
   * `a_t = Σ_j softmax_j(scorer · tanh(query · a_{t−1} + k_j)) v_j`, token by token from an `a` of zeros. A row of `kv`
   * is k, as wide as `scorer`, then v. Both terms in the tanh are clamped to ±`ADDITIVE_LIMIT`.
   */
  recurrentAttention(kv: T, layer: RecurrentAttention<T>, direction: Direction): T;
  /**
   * Finishes a convolution of width 3 whose products `linear` made: a token's output is the first third of the
   * row `dilation` before it, the middle third of its own, and the last third of the row `dilation` after it.
   */
  sumTaps(taps: T, dilation: number, activation?: 'relu'): T;
  concat(left: T, right: T): T;
  mean(xs: T[]): T;
  /** Does nothing outside training. */
  dropout(x: T): T;
  /** Frees all that `compute` made, except its result. */
  scope(compute: () => T): T;
}

/** Keeps `e^2q · e^2k` finite, so that kernels can take the exponentials out of the loop over pairs. */
export const ADDITIVE_LIMIT = 20;

/** A network with its weights bound. It makes the same calls whatever the batch, so they can be recorded. */
export type Network<T> = (ops: Ops<T>) => T[];

export interface Program {
  /** The network's outputs, each (tokens, width). Calls may overlap. */
  run(batch: Batch): Promise<Float32Array[]>;
  dispose(): void;
}

export interface EngineInfo {
  name: 'webgpu' | 'wasm';
  /** WebGPU's adapter, by name. */
  adapter?: string;
  /** WebAssembly's threads. */
  threads?: number;
}

export interface Engine<T = unknown> {
  readonly info: EngineInfo;
  /** How many tokens a batch should hold to keep this engine busy without stalling it. */
  readonly batchTokens: number;
  /** Copies a tensor in, until the engine is disposed. A matrix of f32 can also stand as an activation. */
  upload(tensor: Tensor): T;
  compile(network: Network<T>): Program;
  dispose(): void;
}

export function packBatch(sequences: readonly ArrayLike<number>[]): Batch {
  const starts = new Int32Array(sequences.length + 1);
  sequences.forEach((sequence, i) => (starts[i + 1] = starts[i] + sequence.length));
  const ids = new Int32Array(starts[sequences.length]);
  sequences.forEach((sequence, i) => ids.set(sequence, starts[i]));
  return { ids, starts };
}

/** Each token's place in its own sequence. */
export function positionsOf({ ids, starts }: Batch): Int32Array {
  const positions = new Int32Array(ids.length);
  for (let sequence = 0; sequence + 1 < starts.length; sequence++) {
    for (let i = starts[sequence]; i < starts[sequence + 1]; i++) positions[i] = i - starts[sequence];
  }
  return positions;
}
