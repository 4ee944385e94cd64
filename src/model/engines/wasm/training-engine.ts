import { runTaped, type Taped } from '../tape.ts';
import {
  STATE_ALIGNMENT,
  STATE_PARTS,
  StateLayout,
  type AdamStep,
  type Inputs,
  type Model,
  type StatePart,
  type TrainingEngine,
} from '../training.ts';
import { matrixShape, type Matrix } from './arena.ts';
import type { WasmHost } from './host.ts';
import { WasmOps } from './ops.ts';
import { startRuntime } from './runtime.ts';
import { WasmTrainingOps } from './training-ops.ts';

/** Rows of the state, each `STATE_ALIGNMENT` wide, that a thread takes at a time. */
const STATE_ROWS_A_TASK = 512;

export async function createWasmTrainingEngine(host: WasmHost, model: Model): Promise<TrainingEngine> {
  const runtime = await startRuntime(host);
  const { arena, jobs } = runtime;
  const layout = new StateLayout(model.shapes);
  const state = arena.matrix(1, layout.size);
  const gradients = arena.filled(layout.partSize / STATE_ALIGNMENT, STATE_ALIGNMENT, 0);
  const rowSquares = arena.matrix(gradients.rows, 1);
  const restingTop = arena.top;
  let taped: Taped<Matrix>;

  const matricesOf = (part: StatePart): Matrix[] =>
    layout
      .places(part)
      .map(({ shape, offset }) => ({ address: state.address + 4 * offset, ...matrixShape(shape) }));
  const copyOut = (outputs: Matrix[]): Promise<Float32Array[]> =>
    Promise.resolve(outputs.map((output) => arena.view(output).slice()));

  /** Frees all that the last batch took. */
  function load({ batch, features }: Inputs): Matrix | undefined {
    arena.top = restingTop;
    return features && new WasmOps(runtime, batch).embed(arena.upload(features), 'id');
  }

  function gradientNorm(): number {
    jobs.run('rowSquares', gradients.rows, STATE_ROWS_A_TASK, [
      rowSquares.address,
      gradients.address,
      gradients.columns,
    ]);
    return Math.sqrt(arena.view(rowSquares).reduce((sum, value) => sum + value));
  }

  function adam(norm: number, { largestNorm, rate, shrink, beta1, beta2, averageKeep }: AdamStep): void {
    const parts = STATE_PARTS.map((part) => matricesOf(part)[0].address);
    const numbers = [Math.min(1, largestNorm / norm), rate, shrink, beta1, beta2, averageKeep];
    jobs.run('adam', layout.partSize / 4, (STATE_ROWS_A_TASK * STATE_ALIGNMENT) / 4, [
      gradients.address,
      ...parts,
      ...numbers,
    ]);
  }

  return {
    info: { name: 'wasm', threads: host.threads },
    forward(inputs, seed) {
      const features = load(inputs);
      taped = runTaped(
        new WasmTrainingOps(runtime, inputs.batch, seed),
        model,
        matricesOf('weights'),
        features,
      );
      return copyOut(taped.outputs);
    },
    update(dOutputs, step) {
      const places = layout.views(arena.view(gradients), 'weights');
      taped
        .backward(taped.outputs.map((output, i) => ({ ...output, address: arena.write(dOutputs[i]) })))
        .forEach((gradient, i) => places[i].set(arena.view(gradient)));
      const norm = gradientNorm();
      adam(norm, step);
      return Promise.resolve(norm);
    },
    predict(inputs) {
      const features = load(inputs);
      return copyOut(model.network(new WasmOps(runtime, inputs.batch), matricesOf('averages'), features));
    },
    readState: () => Promise.resolve(arena.view(state).slice()),
    writeState: (values) => Promise.resolve(arena.view(state).set(values)),
    dispose: () => runtime.dispose(),
  };
}
