import type { Tensor } from '../../weights/tensor.ts';
import { matrixShape, type Arena, type Matrix } from './arena.ts';
import type { JobBoard } from './jobs.ts';
import { Race } from './race.ts';

/** As in kernels/panels.ts. Four bytes go with each block of a row. */
const [PANEL_ROWS, BLOCK] = [8, 32];
/** A smaller product is over too soon for a browser's clock. */
const WORTH_TIMING = 1 << 25;

/** Lays int8 weights out for relaxed SIMD, and chooses between the two widths of sum that multiply by them. */
export class Panels {
  /** Missing where wide sums cannot be trusted. */
  private readonly race?: Race;

  constructor(
    private readonly arena: Arena,
    private readonly jobs: JobBoard,
  ) {
    if (arena.borrow(() => this.sumsAgree())) this.race = new Race();
  }

  get wide(): boolean {
    return this.race?.secondLeads ?? false;
  }

  /** Any other tensor than an int8 one of whole panels and blocks is uploaded as it is. */
  upload(tensor: Tensor): Matrix {
    const { arena, jobs } = this;
    const { rows, columns } = matrixShape(tensor.shape);
    if (!tensor.scales || rows % PANEL_ROWS || columns % BLOCK) return arena.upload(tensor);
    const blocks = columns / BLOCK;
    const [address, limits] = [arena.reserve(rows * blocks * (BLOCK + 4)), arena.reserve(4 * blocks)];
    arena.borrow(() =>
      jobs.run('packPanels', blocks, 4, [address, limits, arena.write(tensor.values), rows, columns]),
    );
    return { address, limits, rows, columns, scales: arena.write(tensor.scales) };
  }

  /** `size` is the number of multiplications. */
  withFasterSums(size: number, multiply: (wide: boolean) => void): void {
    if (this.race && size >= WORTH_TIMING) this.race.run(size, multiply);
    else multiply(this.wide);
  }

  /** The baseline compiler of V8 11, as in Node 20, overwrites some of the wide sums. */
  private sumsAgree(): boolean {
    const { arena, jobs } = this;
    const values = Int8Array.from({ length: PANEL_ROWS * BLOCK }, (_, i) => 37 * i);
    const b = this.upload({
      shape: [PANEL_ROWS, BLOCK],
      values,
      scales: new Float32Array(PANEL_ROWS).fill(1),
    });
    // Any bytes below 128 are valid as rounded rows, and any four scales will do.
    const a = arena.write(
      Int8Array.from({ length: 4 * (BLOCK + 4) }, (_, i) => (i < 4 * BLOCK ? 60 + (i % 9) : 1)),
    );
    const [narrow, wide] = [0, 1].map((isWide) => {
      const [out, scales] = [arena.matrix(4, PANEL_ROWS), b.scales as number];
      jobs.run('matmulBytes', 1, 1, [
        out.address,
        a,
        scales,
        b.address,
        scales,
        0,
        4,
        PANEL_ROWS,
        BLOCK,
        0,
        isWide,
      ]);
      return arena.view(out).join();
    });
    return narrow === wide;
  }
}
