import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { chooseMatmul } from '../../src/model/engines/webgpu/matmul.ts';
import type { Engine, Program } from '../../src/model/ops.ts';
import { engineWithDevice } from '../support/gpu.ts';
import { randomBatch, randomTensor, seeded } from '../support/random.ts';
import { compileTinyNetwork, TINY_BERT } from '../support/tiny-network.ts';

let engine: Engine;
let device: GPUDevice;
beforeEach(async () => {
  ({ engine, device } = await engineWithDevice());
});
afterEach(() => engine.dispose());

const batchOf = (...lengths: number[]) => randomBatch(seeded(5), lengths, TINY_BERT.vocabulary);

/** One dispatch, for tests that do not care what runs. */
function compileDoubling(width = 4): Program {
  const x = engine.upload(randomTensor(seeded(6), [8, width]));
  return engine.compile((ops) => [ops.concat(x, x)]);
}

test('a batch in a known bucket takes one submit and creates nothing on the GPU', async () => {
  const network = compileTinyNetwork(engine);
  await Promise.all([network.run(batchOf(9)), network.run(batchOf(9))]);

  const creators = ['createBuffer', 'createBindGroup', 'createComputePipelineAsync'] as const;
  const creations = creators.map((name) => vi.spyOn(device, name));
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
  const pass = device.createCommandEncoder().beginComputePass();
  const dispatch = vi.spyOn(Object.getPrototypeOf(pass) as GPUComputePassEncoder, 'dispatchWorkgroups');
  await compileDoubling().run(batchOf(3));
  expect(dispatch.mock.calls).toEqual([[3]]);
  dispatch.mockRestore();
});

test('the matmul is tiled only where the tiles can fill a GPU', () => {
  expect(chooseMatmul(64, 3072)).toBe('split');
  expect(chooseMatmul(2048, 13)).toBe('split');
  expect(chooseMatmul(2048, 768)).toBe('tiled');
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
