import type { Matrix } from '../model/engines/wasm/arena.ts';
import type { Runtime } from '../model/engines/wasm/runtime.ts';

const [BETA1, BETA2] = [0.9, 0.999];
const LARGEST_GRADIENT_NORM = 5;
/** In groups of four weights. */
const GROUPS_A_TASK = 8192;

/** AdamW with clipped gradients. It also keeps a running average of the weights, which is what a head is saved with. */
export class Optimizer {
  readonly averages: Matrix[];
  private readonly means: Matrix[];
  private readonly squares: Matrix[];
  private steps = 0;

  constructor(
    private readonly runtime: Runtime,
    private readonly weights: Matrix[],
    private readonly weightDecay: number,
  ) {
    const zeros = (): Matrix[] => weights.map(({ rows, columns }) => runtime.arena.filled(rows, columns, 0));
    [this.averages, this.means, this.squares] = [zeros(), zeros(), zeros()];
    weights.forEach((matrix, i) => runtime.arena.view(this.averages[i]).set(runtime.arena.view(matrix)));
  }

  step(gradients: Matrix[], learningRate: number): void {
    const steps = ++this.steps;
    const norm = Math.sqrt(gradients.reduce((sum, gradient) => sum + this.squaredNorm(gradient), 0));
    if (!Number.isFinite(norm)) throw new Error('Training diverged. Lower the learning rate.');
    const settings = [
      Math.min(1, LARGEST_GRADIENT_NORM / norm),
      (learningRate * Math.sqrt(1 - BETA2 ** steps)) / (1 - BETA1 ** steps),
      1 - learningRate * this.weightDecay,
      BETA1,
      BETA2,
      // The average spans about the last tenth of the steps so far.
      (steps - 1) / (steps + 9),
    ];
    this.weights.forEach(({ rows, columns }, i) => {
      const addresses = [this.weights, gradients, this.means, this.squares, this.averages].map(
        (list) => list[i].address,
      );
      this.runtime.jobs.run('adam', Math.ceil((rows * columns) / 4), GROUPS_A_TASK, [
        ...addresses,
        ...settings,
      ]);
    });
  }

  private squaredNorm(matrix: Matrix): number {
    const { arena, jobs } = this.runtime;
    const squares = arena.matrix(matrix.rows, 1);
    jobs.run('rowSquares', matrix.rows, 256, [squares.address, matrix.address, matrix.columns]);
    return arena.view(squares).reduce((sum, value) => sum + value);
  }
}
