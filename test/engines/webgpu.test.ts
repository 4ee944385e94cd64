import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { createWebGpuEngine, type WebGpuOptions } from '../../src/model/engines/webgpu/engine.ts';
import { matmulByShape } from '../../src/model/engines/webgpu/matmul.ts';
import type { Engine, Program } from '../../src/model/ops.ts';
import { quantize } from '../../src/model/weights/quantize.ts';
import { remember } from '../../src/remember.ts';
import { engineWithDevice, fakeAdapter, testAdapter } from '../support/gpu.ts';
import { randomBatch, randomTensor, seeded } from '../support/random.ts';
import { createTfjsEngine } from '../support/tfjs/engine.ts';
import { compileTinyNetwork, TINY_BERT } from '../support/tiny-network.ts';
import { expectClose } from './expect-close.ts';
import {
  EXACT_BLOCK_CASES,
  F32_TOLERANCE,
  LINEAR_CASES,
  ROUNDED_BLOCK_CASE,
  runCase,
  titled,
} from './op-cases.ts';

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
  await compileDoubling().run(batchOf(3));
  expect(dispatch.mock.calls).toEqual([[3]]);
  dispatch.mockRestore();
});

test('the matmul is tiled only where the tiles can fill a GPU', () => {
  const guess = (rows: number, outputs: number) =>
    matmulByShape({ rows, layer: { weight: { shape: [outputs, 768] }, bias: { shape: [outputs] } } });
  expect(guess(64, 3072)).toBe('split');
  expect(guess(2048, 13)).toBe('split');
  expect(guess(2048, 768)).toBe('tiled');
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

describe('the matmul variants', () => {
  const reference = createTfjsEngine();
  let shared: GPUDevice;
  beforeAll(async () => {
    shared = await deviceThatCompilesOnce();
  });
  afterEach(() => vi.restoreAllMocks());
  afterAll(() => {
    shared.destroy();
    reference.dispose();
  });

  const engineWith = (options: WebGpuOptions, isFallbackAdapter = false): Promise<Engine> =>
    createWebGpuEngine(fakeAdapter({ isFallbackAdapter }, shared), options);

  describe.each([
    { matmul: 'split', cases: LINEAR_CASES },
    { matmul: 'tiled', cases: LINEAR_CASES },
    // It leaves the last to another variant, because its inputs are not whole blocks.
    { matmul: 'packed', cases: [...EXACT_BLOCK_CASES, LINEAR_CASES[0]] },
  ] as const)('$matmul', ({ matmul, cases }) => {
    test.each(titled([...cases]))('%s agrees with tfjs', async (_, opCase) => {
      const forced = await engineWith({ matmul });
      expectClose(await runCase(forced, opCase), await runCase(reference, opCase), F32_TOLERANCE);
    });
  });

  test('packed rounds activations to the nearest step', async () => {
    const actual = await runCase(await engineWith({ matmul: 'packed' }), ROUNDED_BLOCK_CASE);
    const expected = await runCase(reference, ROUNDED_BLOCK_CASE);
    expectClose(actual, expected, 5e-3);
    expect(() => expectClose(actual, expected, F32_TOLERANCE)).toThrow();
  });

  describe('chosen by timing', () => {
    const PACKED_WINS = { splitInt8: 100, tiledInt8: 90, packed: 40 };

    interface Setting extends WebGpuOptions {
      isSoftware?: boolean;
      /** The milliseconds that a dispatch of each kernel takes. A list gives one for each dispatch, then its last. */
      costs?: Partial<Record<string, number | number[]>>;
      /** A kernel that the driver skips without an error. */
      skipped?: string;
    }

    /** One layer on a device whose clock moves only by what its dispatches cost. */
    async function timedLayer({ isSoftware, costs = PACKED_WINS, skipped, ...options }: Setting = {}) {
      const dispatched: string[] = [];
      let time = 0;
      const pass = passPrototype();
      const { dispatchWorkgroups } = Object.getOwnPropertyDescriptors(pass);
      const setPipeline = vi.spyOn(pass, 'setPipeline');
      vi.spyOn(pass, 'dispatchWorkgroups').mockImplementation(function (
        this: GPUComputePassEncoder,
        ...size
      ) {
        const label = setPipeline.mock.lastCall?.[0].label ?? '';
        const cost = [costs[label] ?? 0].flat();
        time += cost[Math.min(dispatched.filter((name) => name === label).length, cost.length - 1)];
        dispatched.push(label);
        if (label !== skipped) dispatchWorkgroups.value?.apply(this, size);
      });

      const languageFeatures = new Set(['packed_4x8_integer_dot_product']);
      const timed = await engineWith({ languageFeatures, now: () => time, ...options }, isSoftware);
      const [x, weight, bias] = [[3, 64], [8, 64], [8]].map((shape) => randomTensor(seeded(7), shape));
      const [input, layer] = [
        timed.upload(x),
        { weight: timed.upload(quantize(weight)), bias: timed.upload(bias) },
      ];
      const program = timed.compile((ops) => [ops.linear(input, layer)]);

      const run = () => program.run(batchOf(3));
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
      ['packed wins by far', 'packed', {}],
      ['packed wins narrowly', 'tiledInt8', { costs: { splitInt8: 100, tiledInt8: 50, packed: 45 } }],
      [
        'a rival wins within the noise',
        'splitInt8',
        { costs: { splitInt8: 100, tiledInt8: 98, packed: 100 } },
      ],
      ['rounding costs what packed saves', 'tiledInt8', { costs: { ...PACKED_WINS, roundBlocks: 50 } }],
      ['some timings are disturbed', 'packed', { costs: { ...PACKED_WINS, packed: [900, 150, 40, 900] } }],
      ['the language has no packed dot product', 'tiledInt8', { languageFeatures: new Set() }],
      ['packed writes nothing', 'tiledInt8', { skipped: 'packed' }],
      ['its activations are never rounded', 'tiledInt8', { skipped: 'roundBlocks' }],
      ['the comparison itself does not run', 'splitInt8', { skipped: 'difference' }],
    ])('when %s, batches use %s', async (_, expected, setting) => {
      expect(await (await timedLayer(setting)).chosen()).toBe(expected);
    });

    test('a variant that does not compile leaves the others to compete', async () => {
      const create = shared.createShaderModule.bind(shared);
      vi.spyOn(shared, 'createShaderModule').mockImplementation(({ label, code }) =>
        create({ label, code: label === 'packed' ? '?' : code }),
      );
      expect(await (await timedLayer()).chosen()).toBe('tiledInt8');
    });

    test('a far slower variant is compared and timed only once', async () => {
      const { chosen, dispatched } = await timedLayer({ costs: { ...PACKED_WINS, packed: 500 } });
      await chosen();
      expect(dispatched.filter((name) => name === 'packed')).toHaveLength(2);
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
      ['on a software adapter', 12, { isSoftware: true }],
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
});
