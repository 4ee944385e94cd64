import type { Backbone } from '../model/backbone.ts';
import { type Batch, type Engine, packBatch } from '../model/ops.ts';
import { remember } from '../remember.ts';
import { Runner, type Reader } from './runner.ts';

const PROBE_TOKENS = 6;
/** A share of the largest value. WebAssembly rounds activations, which stays far below this. */
const TOLERANCE = 0.05;

/** A runner on a GPU, whose driver may give wrong numbers with no error. */
export class CheckedRunner extends Runner {
  private readonly probes = new Map<readonly Reader[], Promise<void>>();

  constructor(
    engine: Engine,
    private readonly backbone: Backbone | undefined,
    private readonly startReference: () => Promise<Engine>,
  ) {
    super(engine, backbone);
  }

  override async run(readers: readonly Reader[], batch: Batch): Promise<Float32Array[]> {
    await remember(this.probes, readers, () => this.probe(readers, batch));
    const outputs = await super.run(readers, batch);
    // Some drivers fail only above a size, and then leave the end of the output blank.
    const lastRows = outputs.map((output) => output.subarray(-output.length / batch.ids.length));
    if (lastRows.some((row) => row.every((value) => !value) || !row.every(Number.isFinite)))
      throw new Error('The GPU returned zeros or NaN. Update its driver, or choose the wasm engine.');
    return outputs;
  }

  /** Runs a few tokens through the whole of a new program here and on the CPU, which tries every kernel. */
  private async probe(readers: readonly Reader[], { ids }: Batch): Promise<void> {
    const batch = packBatch([ids.subarray(0, PROBE_TOKENS)]);
    const actual = await super.run(readers, batch);
    const reference = new Runner(await this.startReference(), this.backbone);
    const expected = await reference.run(readers, batch).finally(() => reference.dispose());
    expected.forEach((values, output) => {
      const allowed = TOLERANCE * values.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
      if (!values.every((value, i) => Math.abs(actual[output][i] - value) <= allowed))
        throw new Error(
          'The GPU gave wrong results on a test sentence. Update its driver, or choose the wasm engine.',
        );
    });
  }
}
