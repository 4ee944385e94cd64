import { remember } from '../../../remember.ts';
import {
  ADDITIVE_LIMIT,
  MAX_SEQUENCE,
  NORM_EPSILON,
  type Direction,
  type Directions,
  type Linear,
  type Lstm,
  type Norm,
  type Ops,
  type RecurrentAttention,
} from '../../ops.ts';
import type { AttentionTrace } from '../training.ts';
import { batchWords } from './batch.ts';
import { widthOf, type GpuTensor, type Graph, type Kernel, type Step } from './graph.ts';
import { BLOCK, kernel, LANES, type Constants, type KernelName } from './kernels.ts';
import {
  matmulByShape,
  matmulKernel,
  MATMULS,
  matmulWorkgroups,
  type MatmulChooser,
  type MatmulVariant,
  type Product,
} from './matmul.ts';

export const BY_TOKEN: Step['workgroups'] = ({ tokens }) => [tokens];
export const bySequence =
  (parts = 1): Step['workgroups'] =>
  ({ sequences }) => [sequences, parts];

/** How shaders/attention.wgsl divides its work. */
const ATTENTION_TILE = { QUADS: 2, SPLITS: 16, AHEAD: 2 };

/** Ops that only write down their dispatches, for batches of up to `capacity` tokens. */
export class GpuOps implements Ops<GpuTensor> {
  /** Laid out as shaders/batch.wgsl says. */
  protected readonly batch: GpuTensor;
  /** `Batch.starts`. */
  protected readonly starts: GpuTensor;
  protected readonly steps: Step[] = [];
  private readonly inputs: GpuTensor[] = [];
  /** The batch's count of them. */
  private readonly tokens: GpuTensor;
  /** The outputs of rounding.wgsl, for each activation that has them. They are stubs until something reads them. */
  private readonly roundings = new Map<GpuTensor, GpuTensor[]>();

  constructor(
    protected readonly capacity: number,
    private readonly chooseMatmul: MatmulChooser = matmulByShape,
  ) {
    // The arrays that `encodeBatch` gives.
    this.batch = this.input(batchWords(capacity));
    this.starts = this.input(capacity + 1);
    this.tokens = this.input(1);
  }

  /** A tensor that the host writes before each replay. It gives their values in the order of these calls. */
  input(...shape: number[]): GpuTensor {
    const tensor = { shape };
    this.inputs.push(tensor);
    return tensor;
  }

  /** Ends a graph. Later calls go into the next. */
  graph(outputs: GpuTensor[]): Graph {
    return { inputs: this.inputs.splice(0), steps: this.steps.splice(0), outputs };
  }

  embed(table: GpuTensor, by: 'id' | 'position'): GpuTensor {
    const WIDTH = widthOf(table);
    return this.dispatch(
      kernel(table.scales ? 'embedInt8' : 'embedF32', { WIDTH, BY_ID: by === 'id' }),
      [this.batch, ...partsOf(table)],
      WIDTH,
    );
  }

  linear(x: GpuTensor, layer: Linear<GpuTensor>, activation?: 'gelu'): GpuTensor {
    const product = { rows: this.capacity, layer, activation };
    return this.multiply(x, product, this.chooseMatmul(product));
  }

  multiply(
    x: GpuTensor,
    { layer: { weight, bias }, activation }: Product,
    variant: MatmulVariant,
  ): GpuTensor {
    const [outputs, inputs] = weight.shape;
    const { packed, tile } = MATMULS[variant];
    const layer = uniform(inputs / (packed ? 16 : 4), outputs, Number(activation === 'gelu'));
    const y = this.dispatch(
      matmulKernel(variant, Boolean(weight.scales)),
      [this.tokens, ...partsOf(weight), bias, layer, ...(packed ? this.rounded(x) : [x])],
      outputs,
      ({ tokens }) => matmulWorkgroups(variant, tokens, outputs),
    );
    return 'SPLITS' in tile ? this.withRounding(y, tile.ACROSS * tile.COLUMNS === BLOCK) : y;
  }

  /** For each token, the largest magnitude in `expected`, and that in its difference from `actual`. */
  difference(expected: GpuTensor, actual: GpuTensor): GpuTensor {
    const inputs = [this.batch, uniform(widthOf(expected)), expected, actual];
    return this.dispatch(kernel('difference', {}), inputs, 2, ({ tokens }) => [Math.ceil(tokens / LANES)]);
  }

  addNorm(x: GpuTensor, residual: GpuTensor, { gain, bias }: Norm<GpuTensor>): GpuTensor {
    const WIDTH = widthOf(x);
    const constants = { WIDTH, SHARE: Math.ceil(WIDTH / 4 / LANES), NORM_EPSILON };
    return this.withRounding(this.dispatch(kernel('addNorm', constants), [x, residual, gain, bias], WIDTH));
  }

  attention(qkv: GpuTensor, heads: number): GpuTensor {
    const WIDTH = widthOf(qkv) / 3;
    const HEAD_SIZE = WIDTH / heads;
    const queries = 4 * ATTENTION_TILE.QUADS;
    const y = this.dispatch(
      kernel('attention', { HEAD_SIZE, MAX_SEQUENCE, ...ATTENTION_TILE }),
      [this.starts, qkv],
      WIDTH,
      ({ tokens, sequences }) => [Math.ceil(Math.min(tokens, MAX_SEQUENCE) / queries), heads, sequences],
    );
    return this.withRounding(y, HEAD_SIZE % BLOCK === 0);
  }

  lstm(gates: GpuTensor, layer: Lstm<GpuTensor>, directions: Directions): GpuTensor {
    const inputs = [gates, this.reordered(layer.recurrent, directions)];
    return this.dispatchLstm('lstm', inputs, [1], layer, directions)[0];
  }

  recurrentAttention(kv: GpuTensor, layer: RecurrentAttention<GpuTensor>, direction: Direction): GpuTensor {
    return this.tracedRecurrentAttention(kv, layer, direction).out;
  }

  tracedRecurrentAttention(
    kv: GpuTensor,
    { query, scorer }: RecurrentAttention<GpuTensor>,
    direction: Direction,
  ): AttentionTrace<GpuTensor> {
    const [SCORES, VALUES] = query.shape;
    const constants = { SCORES, VALUES, MAX_SEQUENCE, ADDITIVE_LIMIT, BACKWARDS: direction === 'backwards' };
    const [out, earlier, queries] = this.dispatchMany(
      kernel('recurrentAttention', constants),
      [this.starts, kv, query, scorer],
      [VALUES, VALUES, SCORES],
      bySequence(),
    );
    return { out, earlier, queries };
  }

  additiveAttention(qkv: GpuTensor, scorer: GpuTensor): GpuTensor {
    const constants = additiveConstants(qkv, scorer);
    return this.dispatch(kernel('additiveAttention', constants), [this.batch, qkv, scorer], constants.VALUES);
  }

  sumTaps(taps: GpuTensor, dilation: number, activation?: 'relu'): GpuTensor {
    const WIDTH = widthOf(taps) / 3;
    const constants = { WIDTH, DILATION: dilation, RELU: activation === 'relu' };
    return this.dispatch(kernel('sumTaps', constants), [this.batch, taps], WIDTH);
  }

  concat(left: GpuTensor, right: GpuTensor): GpuTensor {
    const [LEFT, RIGHT] = [left, right].map(widthOf);
    return this.dispatch(kernel('concat', { LEFT, RIGHT }), [left, right], LEFT + RIGHT);
  }

  /** Two at a time, because a kernel may bind only eight buffers. */
  mean(xs: GpuTensor[]): GpuTensor {
    return xs.reduce((sum, x, i) => {
      const WIDTH = widthOf(x);
      return this.dispatch(
        kernel('add', { WIDTH, DIVISOR: i + 1 === xs.length ? xs.length : 1 }),
        [sum, x],
        WIDTH,
      );
    });
  }

  dropout(x: GpuTensor): GpuTensor {
    return x;
  }

  /** A plan recycles each buffer after its last use, which is never later than the end of its scope. */
  scope(compute: () => GpuTensor): GpuTensor {
    return compute();
  }

  /** For the step just made, whose kernel includes rounding.wgsl. That is of use if its workgroups own whole blocks. */
  private withRounding(y: GpuTensor, ownsBlocks = true): GpuTensor {
    const stubs = [{ shape: [4] }, { shape: [1] }];
    this.steps[this.steps.length - 1].outputs.push(...stubs);
    if (ownsBlocks) this.roundings.set(y, stubs);
    return y;
  }

  /** `x` as int8, four to a word, and the scale of each block. */
  private rounded(x: GpuTensor): GpuTensor[] {
    const blocks = widthOf(x) / BLOCK;
    const widths = [widthOf(x) / 4, blocks];
    const parts = remember(this.roundings, x, () =>
      this.dispatchMany(kernel('roundBlocks', {}), [x], widths, ({ tokens }) => [
        Math.ceil((tokens * blocks) / LANES),
      ]),
    );
    return parts.map((part, i) => Object.assign(part, { shape: [this.capacity, widths[i]] }));
  }

  protected reordered(recurrent: GpuTensor, { length: ways }: Directions): GpuTensor {
    const [rows, UNITS] = recurrent.shape;
    return this.dispatch(kernel('lstmWeights', { UNITS }), [recurrent], UNITS, () => [UNITS, ways], rows);
  }

  /** Each output has so many `values` for each unit of each direction. */
  protected dispatchLstm(
    name: KernelName,
    inputs: GpuTensor[],
    values: number[],
    { recurrent, peepholes }: Lstm<GpuTensor>,
    directions: Directions,
  ): GpuTensor[] {
    const [UNITS, WAYS] = [widthOf(recurrent), directions.length];
    const constants = {
      UNITS,
      WAYS,
      FIRST_WAY: Number(directions[0] === 'backwards'),
      PEEPHOLES: Boolean(peepholes),
      // The usual size leaves room in a workgroup for two invocations a unit. Any other has one.
      ...(UNITS === 128 ? { SPLITS: 2, AHEAD: 16 } : { SPLITS: 1, AHEAD: 4 }),
    };
    return this.dispatchMany(
      kernel(name, constants),
      // Without peepholes their binding is never read, but it must be filled.
      [this.starts, peepholes ?? recurrent, ...inputs],
      values.map((count) => count * WAYS * UNITS),
      bySequence(WAYS),
    );
  }

  protected dispatch(
    kernel: Kernel,
    inputs: GpuTensor[],
    width: number,
    workgroups = BY_TOKEN,
    rows = this.capacity,
  ): GpuTensor {
    return this.dispatchMany(kernel, inputs, [width], workgroups, rows)[0];
  }

  /** The same for a kernel with an output of each of `widths`. */
  protected dispatchMany(
    kernel: Kernel,
    inputs: GpuTensor[],
    widths: number[],
    workgroups = BY_TOKEN,
    rows = this.capacity,
  ): GpuTensor[] {
    const outputs = widths.map((width) => ({ shape: [rows, width] }));
    this.steps.push({ kernel, inputs, outputs, workgroups });
    return [...outputs];
  }
}

export function uniform(...fields: number[]): GpuTensor {
  return { shape: [fields.length], uniform: fields };
}

export function additiveConstants(qkv: GpuTensor, scorer: GpuTensor): Constants & { VALUES: number } {
  const [SCORES] = scorer.shape;
  return { SCORES, VALUES: widthOf(qkv) - 2 * SCORES, MAX_SEQUENCE, ADDITIVE_LIMIT };
}

function partsOf(weights: GpuTensor): GpuTensor[] {
  return weights.scales ? [weights, weights.scales] : [weights];
}
