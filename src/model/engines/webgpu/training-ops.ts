import {
  MAX_SEQUENCE,
  type Direction,
  type Directions,
  type Linear,
  type Lstm,
  type RecurrentAttention,
} from '../../ops.ts';
import { sizeOf } from '../../weights/tensor.ts';
import type { AttentionTrace, LstmTrace, TrainingOps } from '../training.ts';
import { isSoftware } from './adapter.ts';
import { widthOf, type GpuTensor } from './graph.ts';
import { kernel, LANES } from './kernels.ts';
import { matmulFor } from './matmul.ts';
import { additiveConstants, bySequence, GpuOps, uniform } from './ops.ts';

/**
 * For matmul-backward.wgsl: the side of a workgroup's square of outputs, the terms that it stages at a time, and
 * the workgroups that a weight gradient should reach by being cut along its tokens.
 */
const HARDWARE_TILING = { TILE: 64, DEPTH: 16, WORKGROUPS: 256 };
/** SwiftShader takes seconds to compile a kernel with much workgroup memory. */
const SOFTWARE_TILING = { TILE: 16, DEPTH: 8, WORKGROUPS: 16 };
/** The columns that one workgroup of column-sums.wgsl adds up. */
const COLUMNS = 8;
/** The workgroups that share the gradients' sum of squares. */
export const NORM_SHARES = 64;

export class GpuTrainingOps extends GpuOps implements TrainingOps<GpuTensor> {
  private readonly seed = this.input(1);
  private readonly tiling: typeof HARDWARE_TILING;

  constructor(capacity: number, adapter: GPUAdapter) {
    super(capacity, matmulFor(adapter));
    this.tiling = isSoftware(adapter) ? SOFTWARE_TILING : HARDWARE_TILING;
  }

  linearInputBackward(dOut: GpuTensor, weight: GpuTensor): GpuTensor {
    const [outputs, inputs] = weight.shape;
    return this.dispatch(
      kernel('matmulBackward', { ...this.tiling, OVER_TOKENS: false }),
      [this.batch, uniform(outputs, inputs / 4, 1), dOut, weight],
      inputs,
      ({ tokens }) => [this.tilesOver(inputs), this.tilesOver(tokens)],
    );
  }

  linearWeightsBackward(dOut: GpuTensor, x: GpuTensor): Linear<GpuTensor> {
    return { weight: this.weightGradient(dOut, x, 1), bias: this.columnSums(dOut) };
  }

  embedBackward(dOut: GpuTensor, { shape: [rows, WIDTH] }: GpuTensor): GpuTensor {
    return this.dispatch(kernel('embedBackward', { WIDTH }), [this.batch, dOut], WIDTH, () => [rows], rows);
  }

  tracedLstm(gates: GpuTensor, layer: Lstm<GpuTensor>, directions: Directions): LstmTrace<GpuTensor> {
    const inputs = [gates, this.reordered(layer.recurrent, directions)];
    const [out, earlier, opened, cells] = this.dispatchLstm(
      'lstmTraced',
      inputs,
      [1, 1, 4, 1],
      layer,
      directions,
    );
    return { out, earlier, opened, cells };
  }

  lstmBackward(
    dOut: GpuTensor,
    { earlier, opened, cells }: LstmTrace<GpuTensor>,
    layer: Lstm<GpuTensor>,
    directions: Directions,
  ): GpuTensor[] {
    const inputs = [dOut, opened, cells, layer.recurrent];
    const [dGates, dPeepholes] = this.dispatchLstm('lstmBackward', inputs, [4, 3], layer, directions);
    const dRecurrent = this.weightGradient(dGates, earlier, directions.length);
    return [dGates, dRecurrent, ...(layer.peepholes ? [this.columnSums(dPeepholes)] : [])];
  }

  /** Only the gradient of each token's mix needs a walk along the sequence. Given that, this is additive attention. */
  recurrentAttentionBackward(
    dOut: GpuTensor,
    { earlier, queries }: AttentionTrace<GpuTensor>,
    kv: GpuTensor,
    { query, scorer }: RecurrentAttention<GpuTensor>,
    direction: Direction,
  ): [GpuTensor, GpuTensor, GpuTensor] {
    const qkv = this.concat(queries, kv);
    const constants = { ...additiveConstants(qkv, scorer), BACKWARDS: direction === 'backwards' };
    const dMixes = this.dispatch(
      kernel('recurrentBackward', constants),
      [this.starts, qkv, scorer, query, dOut],
      constants.VALUES,
      bySequence(),
    );
    const [dQkv, dScorer] = this.additiveAttentionBackward(dMixes, qkv, scorer, { addsOwnValue: false });
    const [dQueries, dKv] = this.concatBackward(dQkv, queries, kv);
    return [dKv, this.weightGradient(dQueries, earlier, 1), dScorer];
  }

  additiveAttentionBackward(
    dOut: GpuTensor,
    qkv: GpuTensor,
    scorer: GpuTensor,
    { addsOwnValue = true } = {},
  ): [GpuTensor, GpuTensor] {
    const constants = { ...additiveConstants(qkv, scorer), ADDS_OWN_VALUE: addsOwnValue };
    const inputs = [this.batch, qkv, scorer, dOut];
    const pairs = this.dispatch(kernel('additivePairs', constants), inputs, 2 * MAX_SEQUENCE);
    const [dQkv, dScorers] = this.dispatchMany(
      kernel('additiveBackward', constants),
      [...inputs, pairs],
      [widthOf(qkv), scorer.shape[0]],
    );
    return [dQkv, this.columnSums(dScorers)];
  }

  sumTapsBackward(dOut: GpuTensor, out: GpuTensor, dilation: number, activation?: 'relu'): GpuTensor {
    const constants = { WIDTH: widthOf(out), DILATION: dilation, RELU: activation === 'relu' };
    return this.dispatch(kernel('sumTapsBackward', constants), [this.batch, dOut, out], 3 * constants.WIDTH);
  }

  concatBackward(dOut: GpuTensor, left: GpuTensor, right: GpuTensor): [GpuTensor, GpuTensor] {
    const [LEFT, RIGHT] = [left, right].map(widthOf);
    const [dLeft, dRight] = this.dispatchMany(
      kernel('concatBackward', { LEFT, RIGHT }),
      [dOut],
      [LEFT, RIGHT],
    );
    return [dLeft, dRight];
  }

  add(left: GpuTensor, right: GpuTensor): GpuTensor {
    const WIDTH = widthOf(left);
    return this.dispatch(kernel('add', { WIDTH, DIVISOR: 1 }), [left, right], WIDTH);
  }

  mask(x: GpuTensor, rate: number, offset: number): GpuTensor {
    const WIDTH = widthOf(x);
    return this.dispatch(kernel('dropout', { WIDTH, RATE: rate, OFFSET: offset }), [this.seed, x], WIDTH);
  }

  /** Steps `state` by the `AdamStep` in `step`. It leaves the gradients' squared norm in `shares`, to be added up. */
  adam(state: GpuTensor, gradients: GpuTensor, step: GpuTensor, shares: GpuTensor): void {
    const VECTORS = sizeOf(gradients.shape) / 4;
    this.steps.push(
      {
        kernel: kernel('sumSquares', { VECTORS, NORM_SHARES }),
        inputs: [gradients],
        outputs: [shares],
        workgroups: () => [NORM_SHARES],
      },
      {
        kernel: kernel('adam', { VECTORS, NORM_SHARES }),
        inputs: [step, shares, gradients],
        outputs: [state],
        workgroups: () => [Math.ceil(VECTORS / LANES)],
      },
    );
  }

  /** `dOutᵀ · x` for each of the `groups` that their columns fall into, one below the other. */
  private weightGradient(dOut: GpuTensor, x: GpuTensor, groups: number): GpuTensor {
    const [outputs, inputs] = [dOut, x].map((matrix) => widthOf(matrix) / groups);
    const tiles = groups * this.tilesOver(outputs) * this.tilesOver(inputs);
    const parts = Math.min(Math.ceil(this.tiling.WORKGROUPS / tiles), this.tilesOver(this.capacity));
    const rows = groups * outputs;
    const partSums = this.dispatch(
      kernel('matmulBackward', { ...this.tiling, OVER_TOKENS: true }),
      [this.batch, uniform(outputs, inputs / 4, groups), dOut, x],
      inputs,
      () => [this.tilesOver(inputs), this.tilesOver(outputs), parts * groups],
      parts * rows,
    );
    const vectors = (rows * inputs) / 4;
    return this.dispatch(
      kernel('sumParts', {}),
      [uniform(vectors, parts), partSums],
      inputs,
      () => [Math.ceil(vectors / LANES)],
      rows,
    );
  }

  private tilesOver(length: number): number {
    return Math.ceil(length / this.tiling.TILE);
  }

  private columnSums(x: GpuTensor): GpuTensor {
    const width = widthOf(x);
    return this.dispatch(
      kernel('columnSums', { COLUMNS }),
      [this.batch, uniform(width), x],
      width,
      () => [Math.ceil(width / COLUMNS)],
      1,
    );
  }
}
