// The kernels that a software adapter would not choose by itself.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createWebGpuEngine } from '../../src/model/engines/webgpu/engine.ts';
import type { MatmulVariant } from '../../src/model/engines/webgpu/matmul.ts';
import type { Engine } from '../../src/model/ops.ts';
import { testAdapter } from '../support/gpu.ts';
import { createTfjsEngine } from '../support/tfjs/engine.ts';
import { expectClose } from './expect-close.ts';
import {
  EXACT_BLOCK_CASES,
  F32_TOLERANCE,
  LINEAR_CASES,
  ROUNDED_BLOCK_CASE,
  ROUNDING_CASES,
  runCase,
  titled,
} from './op-cases.ts';

const reference = createTfjsEngine();
afterAll(() => reference.dispose());

describe.each<MatmulVariant>(['split', 'tiled', 'packedSplit', 'packedTiled'])('the %s matmul', (matmul) => {
  let engine: Engine;
  beforeAll(async () => {
    engine = await createWebGpuEngine(await testAdapter(), { matmul });
  });
  afterAll(() => engine.dispose());

  const packed = matmul.startsWith('packed');
  // A packed one leaves the last to another variant, because its inputs are not whole blocks.
  const cases = packed ? [...EXACT_BLOCK_CASES, LINEAR_CASES[0]] : LINEAR_CASES;
  test.each(titled(cases))('%s agrees with tfjs', async (_, opCase) => {
    expectClose(await runCase(engine, opCase), await runCase(reference, opCase), F32_TOLERANCE);
  });
  if (!packed) return;

  test('it rounds activations to the nearest step', async () => {
    const actual = await runCase(engine, ROUNDED_BLOCK_CASE);
    const expected = await runCase(reference, ROUNDED_BLOCK_CASE);
    expectClose(actual, expected, 5e-3);
    expect(() => expectClose(actual, expected, F32_TOLERANCE)).toThrow();
  });

  test.each(ROUNDING_CASES)('$name is rounded as a copy of it would be', async ({ direct, copied }) => {
    expectClose(await runCase(engine, direct), await runCase(engine, copied), F32_TOLERANCE);
  });
});
