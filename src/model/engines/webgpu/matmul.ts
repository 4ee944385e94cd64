import type { Linear } from '../../ops.ts';
import { isSoftware } from './adapter.ts';
import { widthOf, type GpuTensor, type Kernel } from './graph.ts';
import { BLOCK, kernel } from './kernels.ts';

/** An invocation keeps ROWS × COLUMNS sums in registers, and a workgroup has DOWN × ACROSS such blocks. */
type Tile = Record<'ROWS' | 'COLUMNS' | 'DOWN' | 'ACROSS' | 'PARTS', number>;

/** The constants of matmul-split.wgsl or matmul-tiled.wgsl. A `packed` one multiplies activations rounded to int8. */
type Design = { packed: boolean; tile: Tile & ({ SPLITS: number } | { DEPTH: number }) };

export const MATMULS = {
  split: { packed: false, tile: { ROWS: 8, COLUMNS: 4, DOWN: 1, ACROSS: 8, PARTS: 1, SPLITS: 16 } },
  tiled: { packed: false, tile: { ROWS: 8, COLUMNS: 4, DOWN: 8, ACROSS: 16, PARTS: 1, DEPTH: 4 } },
  packedSplit: { packed: true, tile: { ROWS: 4, COLUMNS: 4, DOWN: 2, ACROSS: 8, PARTS: 1, SPLITS: 16 } },
  packedTiled: { packed: true, tile: { ROWS: 8, COLUMNS: 4, DOWN: 8, ACROSS: 16, PARTS: 2, DEPTH: 4 } },
  /** For a CPU, which gains nothing from workgroup memory. SwiftShader takes seconds to compile a kernel with much. */
  unsplit: { packed: false, tile: { ROWS: 8, COLUMNS: 4, DOWN: 1, ACROSS: 8, PARTS: 1, SPLITS: 1 } },
} satisfies Record<string, Design>;

export type MatmulVariant = keyof typeof MATMULS;

/** A linear layer in a bucket of so many `rows`. */
export interface Product {
  rows: number;
  layer: Linear<GpuTensor>;
  activation?: 'gelu';
}

export type MatmulChooser = (product: Product) => MatmulVariant;

/** With fewer tiles than this, much of a desktop GPU stands idle. */
const ENOUGH_TILES = 64;
/** Up to here, tiles would be mostly empty or too few. */
export const FEW_ROWS = 256;

export function matmulKernel(variant: MatmulVariant, int8Weights: boolean): Kernel {
  const { packed, tile }: Design = MATMULS[variant];
  const operands = packed ? 'Packed' : int8Weights ? 'Int8' : 'F32';
  if ('SPLITS' in tile) return kernel(`split${operands}`, tile);
  const { ROWS, COLUMNS, DOWN, ACROSS, DEPTH } = tile;
  const loads = { INPUT_LOADS: (DEPTH * ROWS) / ACROSS, WEIGHT_LOADS: (DEPTH * COLUMNS) / DOWN };
  return kernel(`tiled${operands}`, { ...tile, ...loads });
}

export function matmulWorkgroups(variant: MatmulVariant, rows: number, columns: number): [number, number] {
  const { ROWS, COLUMNS, DOWN, ACROSS } = MATMULS[variant].tile;
  return [Math.ceil(columns / (ACROSS * COLUMNS)), Math.ceil(rows / (DOWN * ROWS))];
}

export function canCompute(variant: MatmulVariant, { layer: { weight } }: Product): boolean {
  return !MATMULS[variant].packed || (Boolean(weight.scales) && widthOf(weight) % BLOCK === 0);
}

/** A guess, for where nothing has been timed. */
export function matmulByShape(product: Product, prefersPacked = false): MatmulVariant {
  const { rows, layer } = product;
  const [across, down] = matmulWorkgroups('tiled', rows, layer.weight.shape[0]);
  const tiled = rows > FEW_ROWS && across * down >= ENOUGH_TILES;
  const packed = tiled ? 'packedTiled' : 'packedSplit';
  if (prefersPacked && canCompute(packed, product)) return packed;
  return tiled ? 'tiled' : 'split';
}

/** A choice that never changes: `forced` wherever it can be used. */
export function matmulFor(adapter: GPUAdapter, forced?: MatmulVariant): MatmulChooser {
  const usual: MatmulChooser = isSoftware(adapter) ? () => 'unsplit' : matmulByShape;
  return (product) => (forced && canCompute(forced, product) ? forced : usual(product));
}
