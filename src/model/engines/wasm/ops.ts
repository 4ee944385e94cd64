import {
  ADDITIVE_LIMIT,
  NORM_EPSILON,
  positionsOf,
  type Batch,
  type Linear,
  type Norm,
  type Ops,
} from '../../ops.ts';
import type { LstmTrace } from '../training.ts';
import type { Matrix } from './arena.ts';
import type { KernelName } from './jobs.ts';
import { matmul, ROWS_A_TASK } from './matmul.ts';
import type { Runtime } from './runtime.ts';

/** Runs each op at once. Its results stay on the arena until the caller frees them. */
export class WasmOps implements Ops<Matrix> {
  protected readonly tokens: number;
  protected readonly sequences: number;
  protected readonly starts: number;

  constructor(
    protected readonly runtime: Runtime,
    private readonly batch: Batch,
  ) {
    this.tokens = batch.ids.length;
    this.sequences = batch.starts.length - 1;
    this.starts = runtime.arena.write(batch.starts);
  }

  embed(table: Matrix, by: 'id' | 'position'): Matrix {
    if (table.scales === undefined) throw new Error('An embedding table must be int8.');
    const indices = this.runtime.arena.write(by === 'id' ? this.batch.ids : positionsOf(this.batch));
    return this.byRow('embed', table.columns, [table.address, table.scales, indices, table.columns]);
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

  biLstm(gates: Matrix, recurrent: Matrix): Matrix {
    return this.tracedLstm(gates, recurrent).out;
  }

  tracedLstm(gates: Matrix, recurrent: Matrix): LstmTrace<Matrix> {
    const units = recurrent.columns;
    const [opened, cells] = [this.activation(8 * units), this.activation(2 * units)];
    const values = [
      opened.address,
      cells.address,
      gates.address,
      recurrent.address,
      recurrent.scales ?? 0,
      this.starts,
      units,
    ];
    return { out: this.bySequence('lstm', 2 * units, values, 2), opened, cells };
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
    this.runtime.jobs.run('copyColumns', this.tokens, ROWS_A_TASK, values);
    return out;
  }

  mean(xs: Matrix[]): Matrix {
    const out = this.activation(xs[0].columns);
    xs.forEach((x, i) => {
      const values = [out.address, i && out.address, x.address, x.columns, 1 / xs.length];
      this.runtime.jobs.run('addScaled', this.tokens, ROWS_A_TASK, values);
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

  protected activation(width: number): Matrix {
    return this.runtime.arena.matrix(this.tokens, width);
  }

  /** Runs a kernel whose first argument is its output, and whose unit is a token. */
  protected byRow(kernel: KernelName, width: number, values: number[]): Matrix {
    const out = this.activation(width);
    this.runtime.jobs.run(kernel, this.tokens, ROWS_A_TASK, [out.address, ...values]);
    return out;
  }

  /** The same for a kernel whose unit is a sequence, or one of its `parts`. */
  protected bySequence(kernel: KernelName, width: number, values: number[], parts = 1): Matrix {
    const out = this.activation(width);
    this.runtime.jobs.run(kernel, this.sequences * parts, 1, [out.address, ...values]);
    return out;
  }
}
