// What an engine must do to train a network. tape.ts differentiates it, and src/train/ knows the loss.
import type {
  Batch,
  Direction,
  Directions,
  EngineInfo,
  Linear,
  Lstm,
  Ops,
  RecurrentAttention,
} from '../ops.ts';
import { sizeOf, type Int8Tensor } from '../weights/tensor.ts';

interface RecurrentTrace<T> {
  out: T;
  /** The row of `out` that each step read, from which the weights' gradient follows. */
  earlier: T;
}

export interface AttentionTrace<T> extends RecurrentTrace<T> {
  queries: T;
}

export interface LstmTrace<T> extends RecurrentTrace<T> {
  /** The gates after their activations, in whatever order the engine's backward kernel reads. */
  opened: T;
  cells: T;
}

/** The ops of a head with their backward passes. `dOut` is always the gradient of the op's result. */
export interface TrainingOps<T> extends Ops<T> {
  linearInputBackward(dOut: T, weight: T): T;
  linearWeightsBackward(dOut: T, x: T): Linear<T>;
  embedBackward(dOut: T, table: T): T;
  tracedLstm(gates: T, layer: Lstm<T>, directions: Directions): LstmTrace<T>;
  /** The gradients of the gates, the recurrent weights, and the peepholes if there are any. */
  lstmBackward(dOut: T, trace: LstmTrace<T>, layer: Lstm<T>, directions: Directions): T[];
  tracedRecurrentAttention(kv: T, layer: RecurrentAttention<T>, direction: Direction): AttentionTrace<T>;
  recurrentAttentionBackward(
    dOut: T,
    trace: AttentionTrace<T>,
    kv: T,
    layer: RecurrentAttention<T>,
    direction: Direction,
  ): [dKv: T, dQuery: T, dScorer: T];
  additiveAttentionBackward(dOut: T, qkv: T, scorer: T): [dQkv: T, dScorer: T];
  sumTapsBackward(dOut: T, out: T, dilation: number, activation?: 'relu'): T;
  concatBackward(dOut: T, left: T, right: T): [dLeft: T, dRight: T];
  add(left: T, right: T): T;
  /** Dropout, and its backward pass too. It hides by a hash of the step's seed + `offset` + a value's index. */
  mask(x: T, rate: number, offset: number): T;
}

export interface Model {
  /** Of the weights, in the order that `network` takes them. */
  shapes: number[][];
  /** Missing if the network embeds the ids itself. */
  featureWidth?: number;
  dropout: number;
  /** Its first output is (tokens, width). Any other may be a weight, for a loss that reads one. */
  network<T>(ops: Ops<T>, weights: T[], features?: T): T[];
}

/** A batch whose ids are rows of `features`, or without those of the network's own embedding. */
export interface Inputs {
  batch: Batch;
  features?: Int8Tensor;
}

/** The numbers of one AdamW step, which also moves a running average of the weights. */
export interface AdamStep {
  /** Gradients are scaled down to this norm. */
  largestNorm: number;
  /** With the bias correction. */
  rate: number;
  /** The weight decay, as a factor. */
  shrink: number;
  beta1: number;
  beta2: number;
  averageKeep: number;
}

/** A model and its state on one engine. Calls must not overlap. */
export interface TrainingEngine {
  readonly info: EngineInfo;
  /** The network's outputs, with dropout. */
  forward(inputs: Inputs, seed: number): Promise<Float32Array[]>;
  /** Follows `forward` directly: takes its outputs' gradients back, and steps. Returns the norm before clipping. */
  update(dOutputs: Float32Array[], step: AdamStep): Promise<number>;
  /** The network's outputs, with the averaged weights and no dropout. */
  predict(inputs: Inputs): Promise<Float32Array[]>;
  readState(): Promise<Float32Array>;
  writeState(state: Float32Array): Promise<void>;
  dispose(): void;
}

export const STATE_PARTS = ['weights', 'means', 'squares', 'averages'] as const;
export type StatePart = (typeof STATE_PARTS)[number];

/** In floats. WebGPU binds only at multiples of 256 bytes. */
export const STATE_ALIGNMENT = 64;

/**
 * The state of training is one array, so that one kernel steps it and any engine can go on from another's.
 * Each of `STATE_PARTS` in turn has a place for every weight. Gradients are laid out like the first.
 */
export class StateLayout {
  readonly partSize: number = 0;
  readonly size: number;
  private readonly offsets: number[] = [];

  constructor(private readonly shapes: number[][]) {
    for (const shape of shapes) {
      this.offsets.push(this.partSize);
      this.partSize += Math.ceil(sizeOf(shape) / STATE_ALIGNMENT) * STATE_ALIGNMENT;
    }
    this.size = STATE_PARTS.length * this.partSize;
  }

  places(part: StatePart): { shape: number[]; offset: number }[] {
    const start = STATE_PARTS.indexOf(part) * this.partSize;
    return this.shapes.map((shape, i) => ({ shape, offset: start + this.offsets[i] }));
  }

  views(state: Float32Array, part: StatePart): Float32Array[] {
    return this.places(part).map(({ shape, offset }) => state.subarray(offset, offset + sizeOf(shape)));
  }

  /** The state before the first step. */
  initial(weights: Float32Array[]): Float32Array {
    const state = new Float32Array(this.size);
    for (const part of ['weights', 'averages'] as const)
      this.views(state, part).forEach((view, i) => view.set(weights[i]));
    return state;
  }
}
