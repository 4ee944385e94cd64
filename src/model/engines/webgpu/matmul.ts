import { isSoftware } from './adapter.ts';

/** The outputs that one workgroup computes. Each invocation keeps 8 × 4 sums in registers. */
export const MATMUL_TILES = {
  /** Shares each sum among several invocations, so that a few rows still fill the GPU. */
  split: { rows: 8, columns: 32 },
  /** Stages its operands in workgroup memory, so that many rows need few loads. */
  tiled: { rows: 64, columns: 64 },
};

export type MatmulVariant = keyof typeof MATMUL_TILES;

/** With fewer workgroups than this, much of a desktop GPU stands idle. */
const ENOUGH_WORKGROUPS = 64;

export function matmulWorkgroups(variant: MatmulVariant, rows: number, columns: number): [number, number] {
  const tile = MATMUL_TILES[variant];
  return [Math.ceil(columns / tile.columns), Math.ceil(rows / tile.rows)];
}

/** A CPU gains nothing from workgroup memory, and SwiftShader takes seconds to compile the tiled kernel. */
export function matmulFor(adapter: GPUAdapter): MatmulVariant | undefined {
  return isSoftware(adapter) ? 'split' : undefined;
}

export function chooseMatmul(rows: number, columns: number): MatmulVariant {
  const [across, down] = matmulWorkgroups('tiled', rows, columns);
  return down > 1 && across * down >= ENOUGH_WORKGROUPS ? 'tiled' : 'split';
}
