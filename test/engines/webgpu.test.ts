import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { createWebGpuEngine, type WebGpuOptions } from '../../src/model/engines/webgpu/engine.ts';
import type { Engine, Program } from '../../src/model/ops.ts';
import { quantize } from '../../src/model/weights/quantize.ts';
import { remember } from '../../src/remember.ts';
import { engineWithDevice, fakeAdapter, testAdapter } from '../support/gpu.ts';
import { randomBatch, randomTensor, seeded } from '../support/random.ts';
import { compileTinyNetwork, TINY_BERT } from '../support/tiny-network.ts';
import { expectClose } from './expect-close.ts';

// Its kernels would take SwiftShader half a minute.
vi.mock('../../src/model/engines/webgpu/warm-up.ts');

let engine: Engine;
let device: GPUDevice;
beforeEach(async () => {
  ({ engine, device } = await engineWithDevice());
});
afterEach(() => engine.dispose());

const batchOf = (...lengths: number[]) => randomBatch(seeded(5), lengths, TINY_BERT.vocabulary);

const passPrototype = () =>
  Object.getPrototypeOf(device.createCommandEncoder().beginComputePass()) as GPUComputePassEncoder;

const spyOnCreation = (watched: GPUDevice) =>
  (['createBuffer', 'createBindGroup', 'createComputePipelineAsync'] as const).map((name) =>
    vi.spyOn(watched, name),
  );

/** One dispatch, for tests that do not care what runs. */
function compileDoubling(width = 4): Program {
  const x = engine.upload(randomTensor(seeded(6), [8, width]));
  return engine.compile((ops) => [ops.concat(x, x)]);
}

test('a batch in a known bucket takes one submit and creates nothing on the GPU', async () => {
  const network = compileTinyNetwork(engine);
  await Promise.all([network.run(batchOf(9)), network.run(batchOf(9))]);

  const creations = spyOnCreation(device);
  const submit = vi.spyOn(device.queue, 'submit');
  await Promise.all([network.run(batchOf(1)), network.run(batchOf(30, 4, 17))]);

  expect(submit).toHaveBeenCalledTimes(2);
  creations.forEach((creation) => expect(creation).not.toHaveBeenCalled());
});

test('a deeper network works in the buffers of a shallower one', async () => {
  const [shallow, deep] = [4, 12].map((layers) => compileTinyNetwork(engine, layers));
  await shallow.run(batchOf(5));
  const createBuffer = vi.spyOn(device, 'createBuffer');
  await deep.run(batchOf(5));
  expect(createBuffer).not.toHaveBeenCalled();
});

test('a short batch launches no work for the rest of its bucket', async () => {
  const dispatch = vi.spyOn(passPrototype(), 'dispatchWorkgroups');
  await compileDoubling().run(batchOf(3, 4));
  expect(dispatch.mock.calls).toEqual([[7]]);
  dispatch.mockRestore();
});

test('a sentence of a length met before is submitted before anything is dispatched, and still comes out right', async () => {
  const network = compileTinyNetwork(engine);
  const expected = await compileTinyNetwork(engine).run(batchOf(11));
  await network.run(batchOf(14));
  const dispatch = vi.spyOn(passPrototype(), 'dispatchWorkgroups');
  const submit = vi.spyOn(device.queue, 'submit');
  expect(await network.run(batchOf(11))).toEqual(expected);
  expect(submit).toHaveBeenCalledBefore(dispatch);
  dispatch.mockRestore();
});

test('a lost device rejects the run in flight and every later one', async () => {
  const program = compileDoubling();
  await program.run(batchOf(3));
  const submit = device.queue.submit.bind(device.queue);
  vi.spyOn(device.queue, 'submit').mockImplementation((commands) => {
    submit(commands);
    queueMicrotask(() => device.destroy());
  });
  await expect(program.run(batchOf(3))).rejects.toThrow(/^The GPU /);
  await device.lost;
  await expect(program.run(batchOf(3))).rejects.toThrow('The GPU device was lost');
});

test('a validation error rejects the run instead of giving zeros', async () => {
  const program = compileDoubling();
  const createBuffer = device.createBuffer.bind(device);
  vi.spyOn(device, 'createBuffer').mockImplementation(({ size, usage }) =>
    createBuffer({ size: Math.min(size, 8), usage }),
  );
  await expect(program.run(batchOf(3))).rejects.toThrow(/^The GPU failed: .*size/s);
});

test('a shader that does not compile rejects the run', async () => {
  await expect(compileDoubling(0.5).run(batchOf(3))).rejects.toThrow(/^The GPU failed: .*WGSL/s);
});

test('a failed upload rejects the next run', async () => {
  const createBuffer = device.createBuffer.bind(device);
  vi.spyOn(device, 'createBuffer').mockImplementationOnce(({ usage }) =>
    createBuffer({ size: 2 ** 40, usage }),
  );
  await expect(compileDoubling().run(batchOf(3))).rejects.toThrow(/^The GPU failed: .*exceeds/s);
});

test('a batch too large for one binding is refused', async () => {
  const batch = batchOf(...Array<number>(33).fill(128));
  await expect(compileDoubling(4096).run(batch)).rejects.toThrow('over 128 MiB. Use smaller batches');
});

test('a disposed engine rejects runs', async () => {
  const program = compileDoubling();
  engine.dispose();
  await expect(program.run(batchOf(3))).rejects.toThrow('disposed');
});

/** For many engines to share, because SwiftShader takes seconds to compile a matmul. */
async function deviceThatCompilesOnce(): Promise<GPUDevice> {
  const raw = await (await testAdapter()).requestDevice();
  const [parse, compile] = [raw.createShaderModule.bind(raw), raw.createComputePipelineAsync.bind(raw)];
  const modules = new Map<string, GPUShaderModule>();
  const pipelines = new Map<GPUShaderModule, Promise<GPUComputePipeline>>();
  raw.createShaderModule = (source) => remember(modules, source.code, () => parse(source));
  raw.createComputePipelineAsync = (stages) =>
    remember(pipelines, stages.compute.module, () => compile(stages));
  return raw;
}

describe('the matmul variants, chosen by timing', () => {
  let shared: GPUDevice;
  beforeAll(async () => {
    shared = await deviceThatCompilesOnce();
  });
  afterEach(() => vi.restoreAllMocks());
  afterAll(() => shared.destroy());

  const PACKED_WINS = { splitInt8: 1000, tiledInt8: 900, splitPacked: 950, tiledPacked: 400 };

  interface Setting extends WebGpuOptions {
    adapter?: Partial<GPUAdapterInfo>;
    /** The milliseconds that a dispatch of each kernel takes. A list gives one for each dispatch, then its last. */
    costs?: Partial<Record<string, number | number[]>>;
    /** A kernel that the driver skips without an error. */
    skipped?: string;
  }

  /** One layer on a device whose clock moves only by what its dispatches cost. */
  async function timedLayer({ adapter = {}, costs = PACKED_WINS, skipped, ...options }: Setting = {}) {
    const dispatched: string[] = [];
    let time = 0;
    const pass = passPrototype();
    const { dispatchWorkgroups } = Object.getOwnPropertyDescriptors(pass);
    const setPipeline = vi.spyOn(pass, 'setPipeline');
    vi.spyOn(pass, 'dispatchWorkgroups').mockImplementation(function (this: GPUComputePassEncoder, ...size) {
      const label = setPipeline.mock.lastCall?.[0].label ?? '';
      const cost = [costs[label] ?? 0].flat();
      time += cost[Math.min(dispatched.filter((name) => name === label).length, cost.length - 1)];
      dispatched.push(label);
      if (label !== skipped) dispatchWorkgroups.value?.apply(this, size);
    });

    const languageFeatures = new Set(['packed_4x8_integer_dot_product']);
    const timed = await createWebGpuEngine(fakeAdapter(adapter, shared), {
      languageFeatures,
      now: () => time,
      ...options,
    });
    const [x, weight, bias] = [[3, 64], [8, 64], [8]].map((shape) => randomTensor(seeded(7), shape));
    const [input, layer] = [
      timed.upload(x),
      { weight: timed.upload(quantize(weight)), bias: timed.upload(bias) },
    ];
    const program = timed.compile((ops) => [ops.linear(input, layer)]);

    // Two sequences, so that no dispatch is encoded ahead.
    const run = () => program.run(batchOf(1, 2));
    const runTimes = async (count: number) => {
      for (let i = 0; i < count; i++) await run();
    };
    /** The matmul kernel of a batch that comes after the race. */
    const chosen = async () => {
      await runTimes(8);
      await vi.waitUntil(() => dispatched.includes('difference'), { timeout: 60_000, interval: 5 });
      await runTimes(2);
      return dispatched.at(-1);
    };
    return { timed, dispatched, run, runTimes, chosen };
  }

  test.each<[string, string, Setting]>([
    ['packed wins by far', 'tiledPacked', {}],
    ['packed wins narrowly', 'tiledInt8', { costs: { ...PACKED_WINS, tiledInt8: 450 } }],
    [
      'a rival wins within the noise',
      'splitInt8',
      { costs: { ...PACKED_WINS, tiledInt8: 980, tiledPacked: 950 } },
    ],
    ['rounding costs what packed saves', 'tiledInt8', { costs: { ...PACKED_WINS, roundBlocks: 500 } }],
    [
      'some timings are disturbed',
      'tiledPacked',
      { costs: { ...PACKED_WINS, tiledPacked: [9000, 1500, 400, 9000] } },
    ],
    ['the language has no packed dot product', 'tiledInt8', { languageFeatures: new Set() }],
    ['packed writes nothing', 'tiledInt8', { skipped: 'tiledPacked' }],
    ['its activations are never rounded', 'tiledInt8', { skipped: 'roundBlocks' }],
    ['the comparison itself does not run', 'splitInt8', { skipped: 'difference' }],
    [
      'packed is the guess, and is slow',
      'tiledInt8',
      { adapter: { vendor: 'intel' }, costs: { ...PACKED_WINS, tiledPacked: 950 } },
    ],
  ])('when %s, batches use %s', async (_, expected, setting) => {
    expect(await (await timedLayer(setting)).chosen()).toBe(expected);
  });

  test.each<[string, string, Setting]>([
    ['has the dot product', 'splitPacked', { adapter: { vendor: 'nvidia' } }],
    ['may emulate it', 'splitInt8', { adapter: { vendor: 'apple' } }],
    [
      'has it under a browser that lacks it',
      'splitInt8',
      { adapter: { vendor: 'nvidia' }, languageFeatures: new Set() },
    ],
  ])('on a GPU that %s, the first batch uses %s', async (_, expected, setting) => {
    const { run, dispatched } = await timedLayer(setting);
    await run();
    expect(dispatched.at(-1)).toBe(expected);
  });

  test('a variant that does not compile leaves the others to compete', async () => {
    const create = shared.createShaderModule.bind(shared);
    vi.spyOn(shared, 'createShaderModule').mockImplementation(({ label, code }) =>
      create({ label, code: label === 'tiledPacked' ? '?' : code }),
    );
    expect(await (await timedLayer()).chosen()).toBe('tiledInt8');
  });

  test('a far slower variant is compared and timed only once', async () => {
    const { chosen, dispatched } = await timedLayer({ costs: { ...PACKED_WINS, tiledPacked: 5000 } });
    await chosen();
    expect(dispatched.filter((name) => name === 'tiledPacked')).toHaveLength(2);
  });

  test('after the race, batches give the same values and create nothing on the GPU', async () => {
    const { run, chosen } = await timedLayer();
    const before = await run();
    await chosen();
    const creations = spyOnCreation(shared);
    expectClose(await run(), before, 1e-2);
    creations.forEach((creation) => expect(creation).not.toHaveBeenCalled());
  });

  test.each<[string, number, Setting]>([
    ['in the first batches', 7, {}],
    ['for a job that takes less time than a race', 12, { costs: { splitInt8: 1 } }],
    ['on a software adapter', 12, { adapter: { isFallbackAdapter: true } }],
    ['when a variant is forced', 12, { matmul: 'split' }],
  ])('nothing is timed %s', async (_, batches, setting) => {
    const { run, runTimes } = await timedLayer(setting);
    await run();
    const creations = spyOnCreation(shared);
    await runTimes(batches - 1);
    creations.forEach((creation) => expect(creation).not.toHaveBeenCalled());
  });

  // This one destroys the shared device, so it comes last. Vitest fails on any unhandled rejection.
  test('an engine that is disposed during a race rejects the batch that waits for it', async () => {
    const { timed, dispatched, run, runTimes } = await timedLayer();
    const submit = shared.queue.submit.bind(shared.queue);
    const racing = new Promise<void>((resolve) => {
      vi.spyOn(shared.queue, 'submit').mockImplementation((commands) => {
        submit(commands);
        if (dispatched.includes('difference')) resolve();
      });
    });
    await runTimes(8);
    await racing;
    const waiting = run();
    timed.dispose();
    await expect(waiting).rejects.toThrow('disposed');
  });
});
