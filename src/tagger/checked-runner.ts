import type { Backbone } from '../model/backbone.ts';
import { type Batch, type Engine, MAX_SEQUENCE, packBatch } from '../model/ops.ts';
import { remember } from '../remember.ts';
import { Runner, type Reader } from './runner.ts';

const PROBE_TOKENS = 6;
/** A share of the largest value. Both engines may round activations, which stays far below this. */
const TOLERANCE = 0.05;

/** A runner on a GPU, whose driver may give wrong numbers with no error. */
export class CheckedRunner extends Runner {
  private readonly probes = new Map<readonly Reader[], Promise<void>>();
  /** The tokens of the largest batch that has been spot-checked. */
  private readonly checkedSizes = new Map<readonly Reader[], number>();

  constructor(
    engine: Engine,
    private readonly backbone: Backbone | undefined,
    private readonly startReference: () => Promise<Engine>,
  ) {
    super(engine, backbone);
  }

  override async run(readers: readonly Reader[], batch: Batch): Promise<Float32Array[]> {
    const [outputs] = await Promise.all([
      this.spotChecked(readers, batch),
      remember(this.probes, readers, () => this.probe(readers, batch)),
    ]);
    // Some drivers fail only above a size, and then leave the end of the output blank.
    const lastRows = outputs.map((output) => output.subarray(-output.length / batch.ids.length));
    if (lastRows.some((row) => row.every((value) => !value) || !row.every(Number.isFinite)))
      throw new Error('The GPU returned zeros or NaN. Update its driver, or choose the wasm engine.');
    return outputs;
  }

  /** Runs a few tokens through the whole of a new program here, and on the CPU while the GPU's kernels compile. */
  private async probe(readers: readonly Reader[], { ids }: Batch): Promise<void> {
    const batch = packBatch([ids.subarray(0, PROBE_TOKENS)]);
    const onCpu = async (): Promise<Float32Array[]> => {
      const reference = new Runner(await this.startReference(), this.backbone);
      return reference.run(readers, batch).finally(() => reference.dispose());
    };
    requireClose(...(await Promise.all([super.run(readers, batch), onCpu()])));
  }

  /** Large batches have kernels of their own. So whenever the size doubles, the last sequence is also run alone. */
  private async spotChecked(readers: readonly Reader[], batch: Batch): Promise<Float32Array[]> {
    const { ids, starts } = batch;
    if (ids.length < 2 * (this.checkedSizes.get(readers) ?? MAX_SEQUENCE)) return super.run(readers, batch);
    this.checkedSizes.set(readers, ids.length);
    const last = packBatch([ids.subarray(starts.at(-2))]);
    const [outputs, alone] = await Promise.all([super.run(readers, batch), super.run(readers, last)]);
    requireClose(
      outputs.map((output, i) => output.subarray(-alone[i].length)),
      alone,
    );
    return outputs;
  }
}

function requireClose(actual: Float32Array[], expected: Float32Array[]): void {
  expected.forEach((values, output) => {
    const allowed = TOLERANCE * values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
    if (!values.every((value, i) => Math.abs(actual[output][i] - value) <= allowed))
      throw new Error(
        'The GPU gave wrong results on a test sentence. Update its driver, or choose the wasm engine.',
      );
  });
}
