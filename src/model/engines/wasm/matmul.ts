import type { Matrix } from './arena.ts';
import type { Runtime } from './runtime.ts';

/** As in kernels/matmul.ts. */
const [BLOCK_ROWS, BLOCK_COLUMNS] = [128, 64];

interface MatmulOptions {
  bias?: Matrix;
  gelu?: boolean;
  out?: Matrix;
}

/** `a · bᵀ`. Against an int8 `b` that is not in panels, each row of `a` is rounded to as many of 16 bits as a 32-bit sum has room for. */
export function matmul(
  { arena, jobs, panels }: Runtime,
  a: Matrix,
  b: Matrix,
  options: MatmulOptions = {},
): Matrix {
  const { bias, gelu = false, out = arena.matrix(a.rows, b.rows) } = options;
  const depth = a.columns;
  const blocks = Math.ceil(a.rows / BLOCK_ROWS) * Math.ceil(b.rows / BLOCK_COLUMNS);
  const common = [bias?.address ?? 0, a.rows, b.rows, depth, Number(gelu)];
  const bScales = b.scales;
  if (bScales === undefined) {
    jobs.run('matmulFloat', blocks, 1, [out.address, a.address, b.address, ...common]);
    return out;
  }
  return arena.borrow(() => {
    const rounded = arena.reserve(2 * (a.rows + 3) * (depth + 7));
    const scales = arena.reserve(4 * a.rows);
    const values = [out.address, rounded, scales, b.address, bScales, ...common];
    if (panels && b.limits) {
      jobs.runByRow('roundToBytes', a.rows, [rounded, scales, a.address, b.limits, depth]);
      panels.withFasterSums(a.rows * b.rows * depth, (wide) =>
        jobs.run('matmulBytes', blocks, 1, [...values, Number(wide)]),
      );
      return out;
    }
    const levels = Math.min(2 ** 15 - 1, Math.floor((2 ** 31 - 1) / 128 / depth));
    jobs.runByRow('roundTo16', a.rows, [rounded, scales, a.address, depth, levels]);
    jobs.run('matmulInt8', blocks, 1, values);
    return out;
  });
}

/** An int8 copy, with a scale for each row. */
export function roundTo8({ arena, jobs }: Runtime, { address, rows, columns }: Matrix): Matrix {
  const out = { address: arena.reserve(rows * columns), scales: arena.reserve(4 * rows), rows, columns };
  jobs.runByRow('roundTo8', rows, [out.address, out.scales, address, columns]);
  return out;
}

export function transpose(
  { arena, jobs }: Runtime,
  { address, rows, columns }: Matrix,
  out = arena.matrix(columns, rows),
): Matrix {
  jobs.run('transpose', columns, 32, [out.address, address, rows, columns]);
  return out;
}
