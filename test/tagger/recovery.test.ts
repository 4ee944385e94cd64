import { beforeEach, expect, test, vi } from 'vitest';
import type { Backbone } from '../../src/model/backbone.ts';
import { selectEngine, type EngineHost } from '../../src/model/engines/select.ts';
import { packBatch, type Engine } from '../../src/model/ops.ts';
import { RecoveringRunner } from '../../src/tagger/recovering-runner.ts';

vi.mock('../../src/model/engines/select.ts');

const backbone = { weights: {}, sizes: { heads: 1 } } as Backbone;
const readers = [{ layers: [0] }];
const batch = packBatch([[1]]);
const select = vi.mocked(selectEngine);
const gpusAskedFor = () => select.mock.calls.filter(([choice]) => choice !== 'wasm').length;
const sevens = ({ ids }) => [new Float32Array(ids.length).fill(7)];

/** Every GPU but the `workingFrom`th and later ones fails: by default, it loses its device. */
function offerGpus(workingFrom: number, fail = () => Promise.reject(new Error('The device was lost.'))) {
  select.mockImplementation((choice) => {
    const name = choice === 'wasm' ? 'wasm' : 'webgpu';
    const works = name === 'wasm' || gpusAskedFor() >= workingFrom;
    const run = (batch) => (works ? Promise.resolve(sevens(batch)) : fail(batch));
    const program = { run, dispose: vi.fn() };
    return Promise.resolve<Engine>({
      info: { name },
      batchTokens: 8,
      upload: vi.fn(),
      compile: () => program,
      dispose: vi.fn(),
    });
  });
}

beforeEach(() => void select.mockReset());

test('batches that fail together are redone on one new device', async () => {
  offerGpus(2);
  const runner = await RecoveringRunner.start(backbone, 'auto', {} as EngineHost);
  const results = await Promise.all([runner.run(readers, batch), runner.run(readers, batch)]);
  expect(results).toEqual([[Float32Array.of(7)], [Float32Array.of(7)]]);
  expect(gpusAskedFor()).toBe(2);
  expect(runner.info.name).toBe('webgpu');
});

test('after a second failure WebAssembly takes over', async () => {
  offerGpus(Infinity);
  const runner = await RecoveringRunner.start(backbone, 'auto', {} as EngineHost);
  expect(await runner.run(readers, batch)).toEqual([Float32Array.of(7)]);
  expect(runner.info.name).toBe('wasm');
});

test.each([
  ['is wrong from the start', ({ ids }) => [new Float32Array(ids.length).fill(6)]],
  ['leaves the end of a large batch blank', (batch) => [sevens(batch)[0].fill(0, 50)]],
  ['gives NaN on a large batch', (batch) => [sevens(batch)[0].fill(NaN, 50)]],
])('a GPU that %s is not believed', async (_, answer) => {
  offerGpus(Infinity, (batch) => Promise.resolve(answer(batch)));
  const runner = await RecoveringRunner.start(backbone, 'auto', {} as EngineHost);
  const large = packBatch([Array(100).fill(1)]);
  expect(await runner.run(readers, large)).toEqual(sevens(large));
});

test('a forced WebGPU engine reports its failure instead', async () => {
  offerGpus(Infinity);
  const runner = await RecoveringRunner.start(backbone, 'webgpu', {} as EngineHost);
  await expect(runner.run(readers, batch)).rejects.toThrow('The device was lost.');
});
