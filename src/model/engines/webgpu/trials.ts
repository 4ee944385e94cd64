import { remember } from '../../../remember.ts';
import type { Batch } from '../../ops.ts';
import { encodeBatch, sizeOfBatch } from './batch.ts';
import type { Device } from './device.ts';
import { widthOf, type GpuTensor } from './graph.ts';
import type { MatmulVariant, Product } from './matmul.ts';
import { GpuOps } from './ops.ts';
import type { Plan, Planner } from './plan.ts';

/** The distinct rows of made-up activations. A prime, so that no two tiles get the same. */
const TABLE_ROWS = 37;
/** A share of a row's largest value. Rounding to int8 stays well below this. */
const TOLERANCE = 0.02;

/** One variant of one product, compiled. */
export interface Trial {
  variant: MatmulVariant;
  /** Computes the product so many times, in one submit with one tiny read-back. */
  run(repeats: number): Promise<unknown>;
  /** Whether every output is close to that of the variant in use. */
  agrees(): Promise<boolean>;
}

/** Runs single matmuls, on a layer's real weights and made-up activations. */
export class Trials {
  private readonly tables = new Map<number, GpuTensor>();
  private batches = 0;

  constructor(
    private readonly device: Device,
    private readonly planner: Planner,
  ) {}

  async prepare(product: Product, variant: MatmulVariant, inUse: MatmulVariant): Promise<Trial> {
    const [[fill, multiply], [compare]] = await Promise.all([
      this.recordTiming(product, variant),
      this.recordComparison(product, variant, inUse),
    ]);
    return {
      variant,
      run: (repeats) => {
        const products = Array.from({ length: repeats }, () => multiply.dispatches).flat();
        const plan = { ...multiply, inputs: fill.inputs, dispatches: [...fill.dispatches, ...products] };
        return this.replay(plan, product);
      },
      agrees: async () => {
        const [pairs] = await this.replay(compare, product);
        return pairs.every((largest, i) => i % 2 === 1 || pairs[i + 1] < TOLERANCE * largest);
      },
    };
  }

  /** The activations are an output of the first graph, so that repeats of the second never write over them. */
  private recordTiming(product: Product, variant: MatmulVariant): Promise<Plan[]> {
    const ops = new GpuOps(product.rows);
    const x = ops.embed(this.tableFor(product), 'id');
    const fill = ops.graph([x]);
    ops.multiply(x, product, variant);
    // Reading anything back waits for the whole submit.
    return this.planner.record([fill, ops.graph([product.layer.bias])]);
  }

  private recordComparison(product: Product, variant: MatmulVariant, inUse: MatmulVariant): Promise<Plan[]> {
    const ops = new GpuOps(product.rows);
    const x = ops.embed(this.tableFor(product), 'id');
    const difference = ops.difference(ops.multiply(x, product, inUse), ops.multiply(x, product, variant));
    return this.planner.record([ops.graph([difference])]);
  }

  private replay(plan: Plan, { rows }: Product): Promise<Float32Array[]> {
    // Each batch differs from the last, or a kernel that writes nothing would pass on what that left in its buffer.
    const shift = this.batches++;
    // One short of the bucket, so that the last tile overhangs.
    const ids = Int32Array.from({ length: rows - 1 }, (_, token) => (token + shift) % TABLE_ROWS);
    const batch: Batch = { ids, starts: Int32Array.of(0, ids.length) };
    return this.planner.replay(plan, encodeBatch(batch), sizeOfBatch(batch));
  }

  private tableFor({ layer }: Product): GpuTensor {
    const width = widthOf(layer.weight);
    return remember(this.tables, width, () => {
      // Noise under a slow wave, which gives neighbouring blocks different scales.
      const values = new Float32Array(TABLE_ROWS * width).map((_, i) => Math.sin(i * i) * Math.cos(i / 50));
      return { shape: [TABLE_ROWS, width], buffer: this.device.upload(values) };
    });
  }
}
