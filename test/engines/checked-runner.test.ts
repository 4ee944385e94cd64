import { expect, test, vi } from 'vitest';
import { packBatch, type Batch, type Engine } from '../../src/model/ops.ts';
import { CheckedRunner } from '../../src/tagger/checked-runner.ts';

const readers = [{ layers: [0] }];
const batchOf = (sequences: number) =>
  packBatch(Array.from({ length: sequences }, (_, i) => Array<number>(100).fill(i + 1)));

/** It gives each token's id, and twice that in a batch of over `mostTokens`. */
function engineRightUpTo(mostTokens: number) {
  const run = vi.fn(({ ids }: Batch) =>
    Promise.resolve([Float32Array.from(ids, (id) => (ids.length > mostTokens ? 2 * id : id))]),
  );
  const engine: Engine = {
    info: { name: 'webgpu' },
    batchTokens: 8,
    upload: vi.fn(),
    compile: () => ({ run, dispose: vi.fn() }),
    dispose: vi.fn(),
  };
  return { engine, run };
}

const checked = (engine: Engine) =>
  new CheckedRunner(engine, undefined, () => Promise.resolve(engineRightUpTo(Infinity).engine));

test('a GPU that goes wrong only in large batches is not believed', async () => {
  const runner = checked(engineRightUpTo(500).engine);
  await runner.run(readers, batchOf(3));
  await expect(runner.run(readers, batchOf(6))).rejects.toThrow('wrong results');
});

test('batches of a size that has been checked run only once', async () => {
  const { engine, run } = engineRightUpTo(Infinity);
  const runner = checked(engine);
  await runner.run(readers, batchOf(6));
  run.mockClear();
  for (const sequences of [1, 6, 7]) await runner.run(readers, batchOf(sequences));
  expect(run).toHaveBeenCalledTimes(3);
});
