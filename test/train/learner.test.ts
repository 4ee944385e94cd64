import { afterEach, expect, test, vi } from 'vitest';
import type { EngineHost } from '../../src/model/engines/select.ts';
import { Arena } from '../../src/model/engines/wasm/arena.ts';
import type { EngineInfo } from '../../src/model/ops.ts';
import { flattenTree } from '../../src/model/weights/tree.ts';
import { nodeWasmHost } from '../../src/node/wasm-host.ts';
import { startLearner, type Learner } from '../../src/train/learner.ts';
import { STEPS_BETWEEN_COPIES } from '../../src/train/recovering-engine.ts';
import { expectClose } from '../engines/expect-close.ts';
import { fakeAdapter, testAdapter } from '../support/gpu.ts';
import { randomExample, randomHead } from '../support/random-training.ts';
import { seeded } from '../support/random.ts';
import { TINY_DFM } from '../support/tiny-network.ts';
import { trainToyHead } from '../support/toy-task.ts';

const RATE = 0.02;
const random = seeded(1);
const head = randomHead(random, TINY_DFM, ['A', 'B']);
const examples = [9, 5, 12].map((rows) => randomExample(random, head, rows));

const learners: Learner[] = [];
afterEach(() => {
  learners.splice(0).forEach((learner) => learner.dispose());
  vi.restoreAllMocks();
});

/** A learner, and each device that it has asked for. `prepare` sees a device first. */
async function start(engine: EngineInfo['name'], prepare?: (device: GPUDevice) => void) {
  const devices: GPUDevice[] = [];
  async function requestAdapter() {
    const adapter = await testAdapter();
    const device = await adapter.requestDevice();
    devices.push(device);
    prepare?.(device);
    return fakeAdapter(adapter.info, device);
  }
  const host: EngineHost = {
    wasm: { ...nodeWasmHost, threads: 1 },
    gpu: () => Promise.resolve({ requestAdapter } as GPU),
  };
  const learner = await startLearner(host, engine, head, { dropout: 0.2, weightDecay: 0.1 }, seeded(2));
  learners.push(learner);
  return { learner, devices };
}

async function takeSteps(learner: Learner, count: number, rate = RATE): Promise<Float32Array> {
  const losses = new Float32Array(count);
  for (let step = 0; step < count; step++) losses[step] = await learner.step(examples, rate);
  return losses;
}

async function weightsOf(learner: Learner): Promise<Float32Array[]> {
  return Array.from(flattenTree((await learner.snapshot()).weights).values(), ({ values }) => values);
}

test('a head learns its task on WebGPU', async () => {
  const startThread = vi.fn(nodeWasmHost.startThread);
  const gpu = () => Promise.resolve({ requestAdapter: testAdapter } as GPU);
  const host = { wasm: { ...nodeWasmHost, threads: 2, startThread }, gpu };
  // A run that had fallen back to WebAssembly would have started a thread.
  const onProgress = () => expect(startThread).not.toHaveBeenCalled();
  // The paper's sizes are too slow for a software adapter.
  const from = { ...randomHead(seeded(3), { ...TINY_DFM, features: 32 }, ['PER', 'LOC']), backbone: 'toy' };
  const options = { from, epochs: 3, augment: 0, learningRate: 0.05, dropout: 0.1, onProgress };
  const { found } = await trainToyHead(host, options, from.labels, 'webgpu');
  expect(found).toEqual(['PER 王丽', 'LOC 杭州']);
});

test('WebGPU takes the same steps as WebAssembly, and after the first creates nothing on the GPU', async () => {
  const [{ learner, devices }, wasm] = [await start('webgpu'), await start('wasm')];
  expectClose([await takeSteps(learner, 3)], [await takeSteps(wasm.learner, 3)], 1e-4);
  expectClose(await weightsOf(learner), await weightsOf(wasm.learner), 1e-3);

  const creators = ['createBuffer', 'createBindGroup', 'createComputePipelineAsync'] as const;
  const creations = creators.map((name) => vi.spyOn(devices[0], name));
  const submit = vi.spyOn(devices[0].queue, 'submit');
  await takeSteps(learner, 5);
  expect(submit).toHaveBeenCalledTimes(2 * 5);
  await learner.predict(examples);
  await learner.snapshot();
  creations.forEach((creation) => expect(creation).not.toHaveBeenCalled());
  expect(wasm.devices).toEqual([]);
});

test('on WebAssembly, later steps take no more memory than the first', async () => {
  const { learner } = await start('wasm');
  const reserve = vi.spyOn(Arena.prototype, 'reserve');
  const highest = () => Math.max(...reserve.mock.results.map(({ value }) => value as number));
  await takeSteps(learner, 1);
  const first = highest();
  await learner.predict(examples);
  await takeSteps(learner, 5);
  expect(highest()).toBe(first);
});

test('a run that loses its device goes on with a new one, then on WebAssembly, and loses no step', async () => {
  const [{ learner, devices }, wasm] = [await start('webgpu'), await start('wasm')];
  const rate = 0.002;
  await takeSteps(learner, 2, rate);

  // Between the forward pass and the backward one.
  const { queue } = devices[0];
  const submit = queue.submit.bind(queue);
  vi.spyOn(queue, 'submit')
    .mockImplementationOnce(submit)
    .mockImplementation(() => devices[0].destroy());
  await takeSteps(learner, STEPS_BETWEEN_COPIES, rate);
  expect([learner.engine.name, devices.length]).toEqual(['webgpu', 2]);

  devices[1].destroy();
  const weights = await weightsOf(learner);
  expect([learner.engine.name, devices.length]).toEqual(['wasm', 2]);
  await takeSteps(wasm.learner, 2 + STEPS_BETWEEN_COPIES, rate);
  expectClose(weights, await weightsOf(wasm.learner), 0.01);
});

test('a device that begins to give zeros is replaced', async () => {
  const { learner, devices } = await start('webgpu');
  const encoders = Object.getPrototypeOf(devices[0].createCommandEncoder()) as GPUCommandEncoder;
  vi.spyOn(encoders, 'copyBufferToBuffer').mockImplementationOnce(function (
    this: GPUCommandEncoder,
    ...copy: unknown[]
  ) {
    return this.clearBuffer(copy[2] as GPUBuffer);
  });
  expectClose([await takeSteps(learner, 2)], [await takeSteps((await start('wasm')).learner, 2)], 1e-4);
  expect(devices.length).toBe(2);
});

test('a GPU that gets one backward kernel wrong is not used', async () => {
  const { learner, devices } = await start('webgpu', (device) => {
    const create = device.createShaderModule.bind(device);
    vi.spyOn(device, 'createShaderModule').mockImplementation(({ code }) =>
      create({ code: code.replace('+ dCell * open.y;', '+ dCell;') }),
    );
  });
  expect(learner.engine.name).toBe('wasm');
  expect((await devices[0].lost).reason).toBe('destroyed');
});

test.each(['wasm', 'webgpu'] as const)('divergence is reported on %s', async (engine) => {
  const { learner } = await start(engine);
  expect(learner.engine.name).toBe(engine);
  await expect(takeSteps(learner, 5, 1e20)).rejects.toThrow('Training diverged');
});
