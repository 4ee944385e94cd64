// The parts of the WebGPU engine that need no device.
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { Device } from '../../src/model/engines/webgpu/device.ts';
import type { GpuTensor, Kernel } from '../../src/model/engines/webgpu/graph.ts';
import { matmulByShape, type MatmulChooser } from '../../src/model/engines/webgpu/matmul.ts';
import { nudge } from '../../src/model/engines/webgpu/nudge.ts';
import { GpuOps } from '../../src/model/engines/webgpu/ops.ts';
import { unroll } from '../../src/model/engines/webgpu/unroll.ts';
import { shapedBert, warmUp } from '../../src/model/engines/webgpu/warm-up.ts';
import { bert } from '../../src/model/networks/bert.ts';
import { dfm, DFM_SIZES, dfmSlots } from '../../src/model/networks/dfm.ts';

afterEach(() => vi.useRealTimers());

const packedGuess: MatmulChooser = (product) => matmulByShape(product, true);

function kernelsOf(rows: number, layers: number): Kernel[] {
  const ops = new GpuOps(rows, packedGuess);
  const weights = shapedBert({ vocabulary: 99, width: 768, heads: 12, feedForward: 1280, layers });
  dfm(ops, dfmSlots({ features: 768, ...DFM_SIZES }, 33), bert(ops, weights, 12, layers)[layers]);
  return ops.graph([]).steps.map(({ kernel }) => kernel);
}

test('the matmul is tiled only where the tiles can fill a GPU, and packed only for int8 weights', () => {
  const guess = (rows: number, outputs: number, scales?: GpuTensor) =>
    packedGuess({ rows, layer: { weight: { shape: [outputs, 768], scales }, bias: { shape: [outputs] } } });
  expect(guess(64, 3072)).toBe('split');
  expect(guess(2048, 13)).toBe('split');
  expect(guess(2048, 768)).toBe('tiled');
  expect(guess(64, 3072, { shape: [3072] })).toBe('packedSplit');
  expect(guess(2048, 768, { shape: [768] })).toBe('packedTiled');
});

test('for one sentence, rounding adds no dispatch to the seven of a layer', () => {
  expect(kernelsOf(64, 2).length - kernelsOf(64, 1).length).toBe(7);
});

test('the warm-up compiles every kernel of a usual network, in any bucket', () => {
  const pipeline = vi.fn<Device['pipeline']>().mockRejectedValue(new Error('Nobody waits for this.'));
  warmUp({ pipeline }, packedGuess, [64, 2048]);
  const compiled = new Set(pipeline.mock.calls.map(([{ code }]) => code));
  const needed = [64, 128, 256, 512, 1024, 4096].flatMap((rows) => kernelsOf(rows, 2));
  expect(needed.filter(({ code }) => !compiled.has(code)).map(({ name }) => name)).toEqual([]);
});

test('marked loops are written out, and others are kept', () => {
  const code = [
    'for (var i = 0u; i < ROWS; i++) { // unrolled',
    '  for (var j = 0u; j < 1; j++) { // unrolled',
    '    for (var k = 0u; k < ROWS; k++) {',
    '    }',
    '  }',
    '}',
  ].join('\n');
  const rest = '{ const j = 0u; for (var k = 0u; k < ROWS; k++) { } } }';
  expect(unroll(code, { ROWS: 2 }).replace(/\s+/g, ' ')).toBe(
    `{ const i = 0u; ${rest} { const i = 1u; ${rest}`,
  );
  expect(() => unroll(code, {})).toThrow('ROWS');
});

describe('while it waits for the GPU', () => {
  /** How often a device that answers in 1 ms is asked something in `waitMs`, and then once the wait is over. */
  async function questions(browser: string, waitMs: number): Promise<number[]> {
    vi.useFakeTimers();
    const asked = vi.fn();
    const popErrorScope = () => new Promise((resolve) => setTimeout(resolve, 1));
    const device = { pushErrorScope: asked, popErrorScope, queue: { submit: asked } };
    const stop = nudge(device as unknown as GPUDevice, browser);
    await vi.advanceTimersByTimeAsync(waitMs);
    stop();
    const during = asked.mock.calls.length;
    await vi.advanceTimersByTimeAsync(50);
    return [during, asked.mock.calls.length - during];
  }

  test.each([
    ['Chromium is nudged until the work is done', 'Chrome/140', 2, 3],
    ['Chromium is left to its timer on long work', 'Chrome/140', 40, 5],
    ['Firefox is nudged however long it takes', 'Firefox/141', 40, 40],
    ['any other host is left alone', 'Node.js/22', 40, 0],
  ])('%s', async (_, browser, waitMs, expected) => {
    expect(await questions(browser, waitMs)).toEqual([expected, 0]);
  });
});
