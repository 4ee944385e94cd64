import { remember } from '../../../remember.ts';
import { sizeOf } from '../../weights/tensor.ts';
import { runTaped } from '../tape.ts';
import { StateLayout, type Inputs, type Model, type StatePart, type TrainingEngine } from '../training.ts';
import { adapterName } from './adapter.ts';
import { bucketOf, encodeBatch, sizeOfBatch } from './batch.ts';
import { Device } from './device.ts';
import type { BatchSize, GpuTensor, Graph } from './graph.ts';
import { FEW_ROWS, matmulFor } from './matmul.ts';
import { GpuOps } from './ops.ts';
import { Planner, WORD_BYTES, type Plan } from './plan.ts';
import { GpuTrainingOps, NORM_SHARES } from './training-ops.ts';

/** Large enough to use both matmul kernels, so that the check at the start, on a few tokens, covers them. */
const SMALLEST_BUCKET = 2 * FEW_ROWS;
/** The fields of an `AdamStep`, in the order of shaders/adam.wgsl. */
const ADAM_FIELDS = ['largestNorm', 'rate', 'shrink', 'beta1', 'beta2', 'averageKeep'] as const;

/** An engine on a new device. It rejects any result that looks like a driver's silent failure. */
export async function createWebGpuTrainingEngine(adapter: GPUAdapter, model: Model): Promise<TrainingEngine> {
  const device = new Device(await adapter.requestDevice());
  const planner = new Planner(device);
  const layout = new StateLayout(model.shapes);
  const [state, gradients, normShares] = [layout.size, layout.partSize, NORM_SHARES].map((size) => ({
    shape: [size],
    buffer: device.createBuffer(size * WORD_BYTES, 'storage'),
  }));
  const [stepPlans, predictionPlans] = [
    new Map<number, Promise<Plan[]>>(),
    new Map<number, Promise<Plan[]>>(),
  ];
  let pending: { backward: Plan; size: BatchSize };

  const tensorsOf = (part: StatePart, { buffer } = state): GpuTensor[] =>
    layout.places(part).map(({ shape, offset }) => ({
      shape,
      buffer,
      range: { offset: offset * WORD_BYTES, size: sizeOf(shape) * WORD_BYTES },
    }));

  const featuresOf = (ops: GpuOps, bucket: number): GpuTensor | undefined =>
    model.featureWidth
      ? ops.embed(Object.assign(ops.input(bucket, model.featureWidth), { scales: ops.input(bucket) }), 'id')
      : undefined;

  function traceStep(bucket: number): Graph[] {
    const ops = new GpuTrainingOps(bucket, adapter);
    const { outputs, backward } = runTaped(ops, model, tensorsOf('weights'), featuresOf(ops, bucket));
    const forward = ops.graph(outputs);
    const places = tensorsOf('weights', gradients);
    // Whatever makes a weight's gradient writes it straight to its place among the others.
    backward(outputs.map(({ shape }) => ops.input(...shape))).forEach((gradient, i) =>
      Object.assign(gradient, places[i]),
    );
    ops.adam(state, gradients, ops.input(ADAM_FIELDS.length), normShares);
    return [forward, ops.graph([normShares])];
  }

  function tracePrediction(bucket: number): Graph[] {
    const ops = new GpuOps(bucket, matmulFor(adapter));
    return [ops.graph(model.network(ops, tensorsOf('averages'), featuresOf(ops, bucket)))];
  }

  function plansFor({ batch }: Inputs, known: typeof stepPlans, trace: typeof traceStep): Promise<Plan[]> {
    const bucket = Math.max(SMALLEST_BUCKET, bucketOf(batch));
    return remember(known, bucket, () => planner.record(trace(bucket)));
  }

  return {
    info: { name: 'webgpu', adapter: adapterName(adapter) },
    async forward(inputs, seed) {
      const { batch } = inputs;
      const [forward, backward] = await plansFor(inputs, stepPlans, traceStep);
      pending = { backward, size: sizeOfBatch(batch) };
      const values = [...encodeBatch(batch), Uint32Array.of(seed), ...featureArrays(inputs)];
      return plausible(await planner.replay(forward, values, pending.size));
    },
    async update(dOutputs, step) {
      const values = [...dOutputs, Float32Array.from(ADAM_FIELDS, (field) => step[field])];
      const [shares] = plausible(await planner.replay(pending.backward, values, pending.size));
      return Math.sqrt(shares.reduce((sum, share) => sum + share));
    },
    async predict(inputs) {
      const { batch } = inputs;
      const [plan] = await plansFor(inputs, predictionPlans, tracePrediction);
      const values = [...encodeBatch(batch), ...featureArrays(inputs)];
      return plausible(await planner.replay(plan, values, sizeOfBatch(batch)));
    },
    async readState() {
      const [plan] = await planner.record([{ inputs: [], steps: [], outputs: [state] }]);
      return plausible(await planner.replay(plan, [], { tokens: 0, sequences: 0 }))[0];
    },
    writeState: (values) => device.checked(() => device.raw.queue.writeBuffer(state.buffer, 0, values)),
    dispose: () => device.destroy(),
  };
}

function featureArrays({ features }: Inputs): ArrayBufferView[] {
  return features ? [features.values, features.scales] : [];
}

/** Only the first output is judged: the others may be weights, which can start at zero. */
function plausible(outputs: Float32Array[]): Float32Array[] {
  const [values] = outputs;
  let total = 0;
  for (let i = 0; i < values.length; i++) total += Math.abs(values[i]);
  if (total > 0 && total < Infinity) return outputs;
  throw new Error('The GPU gave only zeros, or a value that is not finite.');
}
