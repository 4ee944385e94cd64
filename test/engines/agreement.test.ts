import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { selfCheck } from '../../src/model/engines/self-check.ts';
import { createWasmEngine } from '../../src/model/engines/wasm/engine.ts';
import { createWebGpuEngine } from '../../src/model/engines/webgpu/engine.ts';
import { packBatch, type Engine, type Program } from '../../src/model/ops.ts';
import { nodeWasmHost } from '../../src/node/wasm-host.ts';
import { testAdapter } from '../support/gpu.ts';
import { randomBatch, randomSequences, seeded } from '../support/random.ts';
import { createTfjsEngine } from '../support/tfjs/engine.ts';
import { compileTinyNetwork, TINY_BERT } from '../support/tiny-network.ts';
import { expectClose } from './expect-close.ts';
import { F32_TOLERANCE, LENGTHS, OP_CASES, runCase, titled } from './op-cases.ts';

const ENGINES = [
  {
    name: 'webgpu',
    create: async () => createWebGpuEngine(await testAdapter()),
    int8Tolerance: F32_TOLERANCE,
  },
  // It rounds activations to 13 bits before multiplying them by int8 weights.
  {
    name: 'plain wasm',
    create: () => createWasmEngine({ ...nodeWasmHost, plain: true }),
    int8Tolerance: 2e-3,
  },
  // And this one to 7 bits in blocks, where the weights' shape allows.
  { name: 'relaxed wasm', create: () => createWasmEngine(nodeWasmHost), int8Tolerance: 2e-2 },
];

const reference = createTfjsEngine();
const referenceNetwork = compileTinyNetwork(reference);
afterAll(() => reference.dispose());

const tinyBatch = (...lengths: number[]) =>
  randomBatch(seeded(lengths.length), lengths, TINY_BERT.vocabulary);

describe.each(ENGINES)('$name', ({ create, int8Tolerance }) => {
  let engine: Engine;
  let network: Program;
  beforeAll(async () => {
    engine = await create();
    network = compileTinyNetwork(engine);
  });
  afterAll(() => engine.dispose());

  test.each(titled(OP_CASES))('%s agrees with tfjs', async (_, opCase) => {
    const tolerance = opCase.tensors.some(({ scales }) => scales) ? int8Tolerance : F32_TOLERANCE;
    expectClose(await runCase(engine, opCase), await runCase(reference, opCase), tolerance);
  });

  test('BERT with a DFM head agrees with tfjs', async () => {
    const batch = tinyBatch(...LENGTHS);
    expectClose(await network.run(batch), await referenceNetwork.run(batch), int8Tolerance);
  });

  test('a sequence gives the same result whatever shares its batch', async () => {
    const [before, sequence, after] = randomSequences(seeded(4), [70, 9, 3], TINY_BERT.vocabulary);
    const alone = await network.run(packBatch([sequence]));
    const together = (await network.run(packBatch([before, sequence, after]))).map((values, i) => {
      const width = alone[i].length / sequence.length;
      return values.slice(before.length * width, -after.length * width);
    });
    expectClose(together, alone, F32_TOLERANCE);
  });

  test('a run leaves nothing behind for a smaller batch, or one cut differently', async () => {
    for (const batch of [tinyBatch(40, 24), tinyBatch(1), tinyBatch(3, 1, 20, 2, 7)]) {
      expectClose(await network.run(batch), await referenceNetwork.run(batch), int8Tolerance);
    }
  });

  test('overlapping runs of several programs give what they give one at a time', async () => {
    const shallow = compileTinyNetwork(engine, 1);
    const batches = [tinyBatch(5, 8), tinyBatch(30), tinyBatch(2, 100, 1), tinyBatch(1, 1, 1, 4)];
    const runs = batches.flatMap((batch) => [() => network.run(batch), () => shallow.run(batch)]);
    const overlapped = await Promise.all(runs.map((run) => run()));
    for (const [i, run] of runs.entries()) expect(overlapped[i]).toEqual(await run());
  });

  test('it passes the self-check', async () => {
    await expect(selfCheck(engine)).resolves.toBeUndefined();
  });
});
