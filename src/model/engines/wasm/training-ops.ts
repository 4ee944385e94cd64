import { remember } from '../../../remember.ts';
import { ADDITIVE_LIMIT, type Batch, type Linear } from '../../ops.ts';
import type { LstmTrace, TrainingOps } from '../training.ts';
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
    const byOutput = transpose(this.runtime, dOut);
    const byInput = remember(this.transposedInputs, x, () =>
      this.operand(transpose(this.runtime, x), byOutput.rows),
    );
    return { weight: matmul(this.runtime, byOutput, byInput), bias: this.rowSums(byOutput) };
  }

  linearInputBackward(dOut: Matrix, weight: Matrix): Matrix {
    return this.product(dOut, transpose(this.runtime, weight));
  }

  override tracedLstm(gates: Matrix, recurrent: Matrix): LstmTrace<Matrix> {
    return super.tracedLstm(gates, this.operand(recurrent, this.tokens));
  }

  lstmBackward(
    dOut: Matrix,
    { out, opened, cells }: LstmTrace<Matrix>,
    recurrent: Matrix,
  ): [dGates: Matrix, dRecurrent: Matrix] {
    const units = recurrent.columns;
    const earlier = this.activation(2 * units);
    const weights = this.operand(transpose(this.runtime, recurrent), this.tokens);
    const inputs = [earlier, dOut, out, opened, cells, weights].map(({ address }) => address);
    const dGates = this.bySequence(
      'lstmBackward',
      8 * units,
      [...inputs, weights.scales ?? 0, this.starts, units],
      2,
    );

    const dRecurrent = this.runtime.arena.matrix(8 * units, units);
    const [byGate, byUnit] = [transpose(this.runtime, dGates), transpose(this.runtime, earlier)];
    for (const direction of [0, 1]) {
      this.product(half(byGate, direction), half(byUnit, direction), { out: half(dRecurrent, direction) });
    }
    return [dGates, dRecurrent];
  }

  additiveAttentionBackward(dOut: Matrix, qkv: Matrix, scorer: Matrix): [dQkv: Matrix, dScorer: Matrix] {
    const dScorers = this.runtime.arena.matrix(this.sequences, scorer.columns);
    const inputs = [dScorers, dOut, qkv, scorer].map(({ address }) => address);
    const values = [...inputs, this.starts, scorer.columns, dOut.columns, ADDITIVE_LIMIT];
    const dQkv = this.bySequence('additiveAttentionBackward', qkv.columns, values);
    return [dQkv, this.rowSums(transpose(this.runtime, dScorers))];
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

  private rowSums(x: Matrix): Matrix {
    return matmul(this.runtime, x, this.runtime.arena.filled(1, x.columns, 1));
  }
}

function half({ address, rows, columns }: Matrix, index: number): Matrix {
  return { address: address + index * 2 * rows * columns, rows: rows / 2, columns };
}
