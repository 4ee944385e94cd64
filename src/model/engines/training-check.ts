import { SPECIAL_PIECES } from '../../text/tokenizer.ts';
import { packBatch } from '../ops.ts';
import { quantize } from '../weights/quantize.ts';
import { wave } from './self-check.ts';
import { STATE_PARTS, StateLayout, type Model, type TrainingEngine } from './training.ts';

/** More tokens than one slice of a weight gradient, and too few for WebAssembly to round its products. */
const LENGTHS = [3, 15];
const SEED = 1;
const STEP = { largestNorm: 1, rate: 10, shrink: 0.9, beta1: 0.5, beta2: 0.9, averageKeep: 0.5 };
const [RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE] = [0.01, 1e-7];

/**
 * Rejects unless two engines agree on one small step from `state`. Kernels are compiled for their sizes, so it
 * runs the real model.
 */
export async function checkTraining(
  engine: TrainingEngine,
  reference: TrainingEngine,
  model: Model,
  state: Float32Array,
): Promise<void> {
  const actual = await trialStep(engine, model, state);
  (await trialStep(reference, model, state)).forEach((expected, i) => {
    let [largest, error] = [0, 0];
    for (let at = 0; at < expected.length; at++) {
      largest = Math.max(largest, Math.abs(expected[at]));
      error = Math.max(error, Math.abs(actual[i][at] - expected[at]));
    }
    if (error <= RELATIVE_TOLERANCE * largest + ABSOLUTE_TOLERANCE) return;
    throw new Error(`A test step of training was wrong by ${error} in values up to ${largest}.`);
  });
}

async function trialStep(engine: TrainingEngine, model: Model, state: Float32Array): Promise<Float32Array[]> {
  const layout = new StateLayout(model.shapes);
  const start = layout.initial(layout.views(state, 'weights'));
  // From zero, Adam's first step is the gradient's sign, which rounding can flip.
  layout.views(start, 'squares').forEach((squares) => squares.fill(1));
  await engine.writeState(start);

  let rows = 0;
  const batch = packBatch(LENGTHS.map((length) => Array.from({ length }, () => rows++)));
  const inputs = model.featureWidth
    ? { batch, features: quantize(wave(rows, model.featureWidth)) }
    : { batch: { ...batch, ids: batch.ids.map((row) => row % SPECIAL_PIECES.length) } };
  const outputs = await engine.forward(inputs, SEED);
  const dOutputs = outputs.map(({ length }) => wave(length).values);
  const norm = await engine.update(dOutputs, STEP);
  const predicted = await engine.predict(inputs);
  const end = await engine.readState();
  return [
    ...outputs,
    Float32Array.of(norm),
    ...predicted,
    ...STATE_PARTS.flatMap((part) => layout.views(end, part)),
  ];
}
