import type { Linear } from '../../ops.ts';
import { isSoftware } from './adapter.ts';
import { widthOf, type GpuTensor } from './graph.ts';

/** The outputs that one workgroup computes, and the inputs in one load. Each invocation keeps 8 × 4 sums in registers. */
export const MATMUL_TILES = {
  /** Shares each sum among several invocations, so that a few rows still fill the GPU. */
  split: { rows: 8, columns: 32, vector: 4 },
  /** Stages its operands in workgroup memory, so that many rows need few loads. */
  tiled: { rows: 64, columns: 64, vector: 4 },
  /** The same on activations rounded to int8, four products at a time. */
  packed: { rows: 64, columns: 64, vector: 16 },
};

export type MatmulVariant = keyof typeof MATMUL_TILES;
export const MATMUL_VARIANTS = Object.keys(MATMUL_TILES) as MatmulVariant[];

/** The activations that share a scale in the packed variant. */
export const BLOCK = 2 * MATMUL_TILES.packed.vector;

/** A linear layer in a bucket of so many `rows`. */
export interface Product {
  rows: number;
  layer: Linear<GpuTensor>;
  activation?: 'gelu';
}

export type MatmulChooser = (product: Product) => MatmulVariant;

/** With fewer workgroups than this, much of a desktop GPU stands idle. */
const ENOUGH_WORKGROUPS = 64;

export function matmulWorkgroups(variant: MatmulVariant, rows: number, columns: number): [number, number] {
  const tile = MATMUL_TILES[variant];
  return [Math.ceil(columns / tile.columns), Math.ceil(rows / tile.rows)];
}

export function canCompute(variant: MatmulVariant, { layer: { weight } }: Product): boolean {
  return variant !== 'packed' || (Boolean(weight.scales) && widthOf(weight) % BLOCK === 0);
}

/** A guess, for where nothing has been timed. */
export function matmulByShape({ rows, layer }: Product): MatmulVariant {
  const [across, down] = matmulWorkgroups('tiled', rows, layer.weight.shape[0]);
  return down > 1 && across * down >= ENOUGH_WORKGROUPS ? 'tiled' : 'split';
}

/** A choice that never changes: `forced` wherever it can be used. */
export function matmulFor(adapter: GPUAdapter, forced?: MatmulVariant): MatmulChooser {
  // A CPU gains nothing from workgroup memory, and SwiftShader takes seconds to compile the tiled kernel.
  const usual: MatmulChooser = isSoftware(adapter) ? () => 'split' : matmulByShape;
  return (product) => (forced && canCompute(forced, product) ? forced : usual(product));
}
