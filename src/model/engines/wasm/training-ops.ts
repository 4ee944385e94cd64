import { remember } from '../../../remember.ts';
import {
  ADDITIVE_LIMIT,
  type Batch,
  type Direction,
  type Directions,
  type Linear,
  type Lstm,
  type RecurrentAttention,
} from '../../ops.ts';
import type { AttentionTrace, LstmTrace, TrainingOps } from '../training.ts';
import type { Matrix } from './arena.ts';
import { matmul, roundTo8, transpose } from './matmul.ts';
import { WasmOps } from './ops.ts';
import type { Runtime } from './runtime.ts';

/**
 * From this many multiplications on, training rounds a product's operands to integers, which doubles its speed.
 * The rounding is far below the noise that dropout adds.
 */
const LARGE_PRODUCT = 1 << 24;

/** The ops of one step, whose dropout follows from `seed`. */
export class WasmTrainingOps extends WasmOps implements TrainingOps<Matrix> {
  /** The features feed two layers, and are the widest matrix of a step. */
  private readonly transposedInputs = new Map<Matrix, Matrix>();
  /** The gates' gradient gives that of an LSTM's weights, and of the layer before it. */
  private readonly transposedGradients = new Map<Matrix, Matrix>();

  constructor(
    runtime: Runtime,
    batch: Batch,
    private readonly seed: number,
  ) {
    super(runtime, batch);
  }

  override linear(x: Matrix, { weight, bias }: Linear<Matrix>): Matrix {
    return this.product(x, weight, { bias });
  }

  linearWeightsBackward(dOut: Matrix, x: Matrix): Linear<Matrix> {
    const byOutput = this.byOutput(dOut);
    const byInput = remember(this.transposedInputs, x, () =>
      this.operand(transpose(this.runtime, x), byOutput.rows),
    );
    return { weight: matmul(this.runtime, byOutput, byInput), bias: this.rowSums(byOutput) };
  }

  linearInputBackward(dOut: Matrix, weight: Matrix): Matrix {
    return this.product(dOut, transpose(this.runtime, weight));
  }

  embedBackward(dOut: Matrix, { rows, columns }: Matrix): Matrix {
    const { arena, jobs } = this.runtime;
    const dTable = arena.filled(rows, columns, 0);
    jobs.run('embedBackward', this.tokens, this.tokens, [
      dTable.address,
      dOut.address,
      arena.write(this.batch.ids),
      columns,
    ]);
    return dTable;
  }

  override tracedLstm(
    gates: Matrix,
    { recurrent, peepholes }: Lstm<Matrix>,
    directions: Directions,
  ): LstmTrace<Matrix> {
    return super.tracedLstm(
      gates,
      { recurrent: this.operand(recurrent, this.tokens), peepholes },
      directions,
    );
  }

  lstmBackward(
    dOut: Matrix,
    { earlier, opened, cells }: LstmTrace<Matrix>,
    { recurrent, peepholes }: Lstm<Matrix>,
    directions: Directions,
  ): Matrix[] {
    const { runtime } = this;
    const [ways, units] = [directions.length, recurrent.columns];
    const part = ({ address, rows, columns }: Matrix, way: number): Matrix => ({
      address: address + (4 * way * rows * columns) / ways,
      rows: rows / ways,
      columns,
    });
    const transposed = runtime.arena.matrix(ways * units, 4 * units);
    directions.forEach((_, way) => transpose(runtime, part(recurrent, way), part(transposed, way)));
    const dGates = this.activation(recurrent.rows);
    const dPeepholes = runtime.arena.matrix(this.lstmGroups, 3 * ways * units);
    const layer = { recurrent: this.operand(transposed, this.tokens), peepholes };
    this.runLstm('lstmBackward', [dGates, dPeepholes, dOut, opened, cells], layer, directions);

    const dRecurrent = runtime.arena.matrix(recurrent.rows, units);
    const [byGate, byUnit] = [this.byOutput(dGates), transpose(runtime, earlier)];
    directions.forEach((_, way) =>
      this.product(part(byGate, way), part(byUnit, way), { out: part(dRecurrent, way) }),
    );
    return [dGates, dRecurrent, ...(peepholes ? [this.columnSums(dPeepholes)] : [])];
  }

  recurrentAttentionBackward(
    dOut: Matrix,
    { earlier, queries }: AttentionTrace<Matrix>,
    kv: Matrix,
    layer: RecurrentAttention<Matrix>,
    direction: Direction,
  ): [dKv: Matrix, dQuery: Matrix, dScorer: Matrix] {
    const [dKv, dQueries, dMixes] = [kv, queries, dOut].map(({ columns }) => this.activation(columns));
    const dScorers = this.runtime.arena.matrix(this.sequences, queries.columns);
    this.runRecurrentAttention(
      'recurrentAttentionBackward',
      [dKv, dQueries, dScorers, dMixes, dOut, queries, kv],
      layer,
      direction,
    );
    const dQuery = this.product(this.byOutput(dQueries), transpose(this.runtime, earlier));
    return [dKv, dQuery, this.columnSums(dScorers)];
  }

  additiveAttentionBackward(dOut: Matrix, qkv: Matrix, scorer: Matrix): [dQkv: Matrix, dScorer: Matrix] {
    const dScorers = this.runtime.arena.matrix(this.sequences, scorer.columns);
    const inputs = [dScorers, dOut, qkv, scorer].map(({ address }) => address);
    const values = [...inputs, this.starts, scorer.columns, dOut.columns, ADDITIVE_LIMIT];
    const dQkv = this.bySequence('additiveAttentionBackward', qkv.columns, values);
    return [dQkv, this.columnSums(dScorers)];
  }

  sumTapsBackward(dOut: Matrix, out: Matrix, dilation: number, activation?: 'relu'): Matrix {
    const values = [
      dOut.address,
      out.address,
      this.starts,
      out.columns,
      dilation,
      Number(activation === 'relu'),
    ];
    return this.bySequence('sumTapsBackward', 3 * out.columns, values);
  }

  concatBackward(dOut: Matrix, left: Matrix, right: Matrix): [dLeft: Matrix, dRight: Matrix] {
    const columns = (first: number, count: number): Matrix =>
      this.byRow('copyColumns', count, [count, dOut.address + 4 * first, dOut.columns, count]);
    return [columns(0, left.columns), columns(left.columns, right.columns)];
  }

  add(left: Matrix, right: Matrix): Matrix {
    return this.byRow('addScaled', left.columns, [left.address, right.address, left.columns, 1]);
  }

  mask(x: Matrix, rate: number, offset: number): Matrix {
    return this.byRow('dropout', x.columns, [x.address, x.columns, rate, this.seed + offset]);
  }

  private product(a: Matrix, b: Matrix, options?: { bias?: Matrix; out?: Matrix }): Matrix {
    return matmul(this.runtime, a, this.operand(b, a.rows), options);
  }

  /** `matrix`, as it should be for multiplying so many `vectors`. */
  private operand(matrix: Matrix, vectors: number): Matrix {
    return vectors * matrix.rows * matrix.columns >= LARGE_PRODUCT ? roundTo8(this.runtime, matrix) : matrix;
  }

  private byOutput(dOut: Matrix): Matrix {
    return remember(this.transposedGradients, dOut, () => transpose(this.runtime, dOut));
  }

  private columnSums(x: Matrix): Matrix {
    return this.rowSums(transpose(this.runtime, x));
  }

  private rowSums(x: Matrix): Matrix {
    return matmul(this.runtime, x, this.runtime.arena.filled(1, x.columns, 1));
  }
}
