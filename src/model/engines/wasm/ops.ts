import {
  ADDITIVE_LIMIT,
  NORM_EPSILON,
  positionsOf,
  type Batch,
  type Direction,
  type Directions,
  type Linear,
  type Lstm,
  type RecurrentAttention,
  type Norm,
  type Ops,
} from '../../ops.ts';
import type { AttentionTrace, LstmTrace } from '../training.ts';
import type { Matrix } from './arena.ts';
import type { KernelName } from './jobs.ts';
import { matmul } from './matmul.ts';
import type { Runtime } from './runtime.ts';

/** As in kernels/lstm.ts. */
const LSTM_GROUP = 4;

/** Runs each op at once. Its results stay on the arena until the caller frees them. */
export class WasmOps implements Ops<Matrix> {
  protected readonly tokens: number;
  protected readonly sequences: number;
  protected readonly starts: number;
  protected readonly lstmGroups: number;

  constructor(
    protected readonly runtime: Runtime,
    protected readonly batch: Batch,
  ) {
    this.tokens = batch.ids.length;
    this.sequences = batch.starts.length - 1;
    this.lstmGroups = Math.ceil(this.sequences / LSTM_GROUP);
    this.starts = runtime.arena.write(batch.starts);
  }

  embed(table: Matrix, by: 'id' | 'position'): Matrix {
    const indices = this.runtime.arena.write(by === 'id' ? this.batch.ids : positionsOf(this.batch));
    const { address, scales, limits, columns } = table;
    return scales === undefined
      ? this.byRow('embedFloat', columns, [address, indices, columns])
      : this.byRow('embedInt8', columns, [address, scales, indices, columns, Number(Boolean(limits))]);
  }

  linear(x: Matrix, { weight, bias }: Linear<Matrix>, activation?: 'gelu'): Matrix {
    return matmul(this.runtime, x, weight, { bias, gelu: activation === 'gelu' });
  }

  addNorm(x: Matrix, residual: Matrix, { gain, bias }: Norm<Matrix>): Matrix {
    const values = [x.address, residual.address, gain.address, bias.address, x.columns, NORM_EPSILON];
    return this.byRow('addNorm', x.columns, values);
  }

  attention(qkv: Matrix, heads: number): Matrix {
    const width = qkv.columns / 3;
    return this.bySequence('attention', width, [qkv.address, this.starts, width, heads], heads);
  }

  lstm(gates: Matrix, layer: Lstm<Matrix>, directions: Directions): Matrix {
    return this.tracedLstm(gates, layer, directions).out;
  }

  tracedLstm(gates: Matrix, layer: Lstm<Matrix>, directions: Directions): LstmTrace<Matrix> {
    const [out, earlier, opened, cells] = [1, 1, 4, 1].map((parts) =>
      this.activation((parts * gates.columns) / 4),
    );
    this.runLstm('lstm', [out, earlier, opened, cells, gates], layer, directions);
    return { out, earlier, opened, cells };
  }

  recurrentAttention(kv: Matrix, layer: RecurrentAttention<Matrix>, direction: Direction): Matrix {
    return this.tracedRecurrentAttention(kv, layer, direction).out;
  }

  tracedRecurrentAttention(
    kv: Matrix,
    layer: RecurrentAttention<Matrix>,
    direction: Direction,
  ): AttentionTrace<Matrix> {
    const { rows: scores, columns: width } = layer.query;
    const [out, earlier, queries] = [width, width, scores].map((columns) => this.activation(columns));
    this.runRecurrentAttention('recurrentAttention', [out, earlier, queries, kv], layer, direction);
    return { out, earlier, queries };
  }

  additiveAttention(qkv: Matrix, scorer: Matrix): Matrix {
    const width = qkv.columns - 2 * scorer.columns;
    const values = [qkv.address, scorer.address, this.starts, scorer.columns, width, ADDITIVE_LIMIT];
    return this.bySequence('additiveAttention', width, values);
  }

  sumTaps(taps: Matrix, dilation: number, activation?: 'relu'): Matrix {
    const width = taps.columns / 3;
    const values = [taps.address, this.starts, width, dilation, Number(activation === 'relu')];
    return this.bySequence('sumTaps', width, values);
  }

  concat(left: Matrix, right: Matrix): Matrix {
    const width = left.columns + right.columns;
    const out = this.byRow('copyColumns', width, [width, left.address, left.columns, left.columns]);
    const values = [out.address + 4 * left.columns, width, right.address, right.columns, right.columns];
    this.runtime.jobs.runByRow('copyColumns', this.tokens, values);
    return out;
  }

  mean(xs: Matrix[]): Matrix {
    const out = this.activation(xs[0].columns);
    xs.forEach((x, i) => {
      const values = [out.address, i && out.address, x.address, x.columns, 1 / xs.length];
      this.runtime.jobs.runByRow('addScaled', this.tokens, values);
    });
    return out;
  }

  dropout(x: Matrix): Matrix {
    return x;
  }

  scope(compute: () => Matrix): Matrix {
    const { arena, jobs } = this.runtime;
    const result = arena.borrow(compute);
    if (result.address < arena.top) return result;
    const kept = arena.matrix(result.rows, result.columns);
    // One thread, in order, since the result may overlap its new place lower on the stack.
    const size = Math.ceil((result.rows * result.columns) / 4) * 4;
    jobs.run('copyColumns', 1, 1, [kept.address, size, result.address, size, size]);
    return kept;
  }

  /** Both LSTM kernels take the same things after their `matrices`. The backward one has `recurrent` transposed. */
  protected runLstm(
    kernel: KernelName,
    matrices: Matrix[],
    { recurrent, peepholes }: Lstm<Matrix>,
    directions: Directions,
  ): void {
    const { arena, jobs } = this.runtime;
    const { starts } = this.batch;
    const ways = directions.length;
    const units = Math.min(recurrent.columns, recurrent.rows / ways);
    const spans = new Int32Array(2 * LSTM_GROUP * this.lstmGroups);
    const unsorted = Array.from(starts.subarray(1), (end, i) => [starts[i], end - starts[i]]);
    spans.set(unsorted.sort((a, b) => b[1] - a[1]).flat());
    jobs.run(kernel, this.lstmGroups * ways, 1, [
      ...[...matrices, recurrent].map(({ address }) => address),
      recurrent.scales ?? 0,
      recurrent.limits ?? 0,
      Number(this.runtime.panels?.wide ?? false),
      (peepholes ?? arena.filled(ways, 3 * units, 0)).address,
      arena.write(spans),
      units,
      ways,
      Number(directions[0] === 'backwards'),
    ]);
  }

  protected runRecurrentAttention(
    kernel: KernelName,
    matrices: Matrix[],
    { query, scorer }: RecurrentAttention<Matrix>,
    direction: Direction,
  ): void {
    const addresses = [...matrices, query, scorer].map(({ address }) => address);
    const numbers = [query.rows, query.columns, Number(direction === 'backwards'), ADDITIVE_LIMIT];
    this.runtime.jobs.run(kernel, this.sequences, 1, [...addresses, this.starts, ...numbers]);
  }

  protected activation(width: number): Matrix {
    return this.runtime.arena.matrix(this.tokens, width);
  }

  /** Runs a kernel whose first argument is its output, and whose unit is a token. */
  protected byRow(kernel: KernelName, width: number, values: number[]): Matrix {
    const out = this.activation(width);
    this.runtime.jobs.runByRow(kernel, this.tokens, [out.address, ...values]);
    return out;
  }

  /** The same for a kernel whose unit is a sequence, or one of its `parts`. */
  protected bySequence(kernel: KernelName, width: number, values: number[], parts = 1): Matrix {
    const out = this.activation(width);
    this.runtime.jobs.run(kernel, this.sequences * parts, 1, [out.address, ...values]);
    return out;
  }
}
