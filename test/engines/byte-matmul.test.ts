import { setFlagsFromString } from 'node:v8';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { matmul } from '../../src/model/engines/wasm/matmul.ts';
import { WasmOps } from '../../src/model/engines/wasm/ops.ts';
import { Panels } from '../../src/model/engines/wasm/panels.ts';
import { Race } from '../../src/model/engines/wasm/race.ts';
import { startRuntime } from '../../src/model/engines/wasm/runtime.ts';
import { packBatch } from '../../src/model/ops.ts';
import { nodeWasmHost } from '../../src/node/wasm-host.ts';

// The baseline compiler of Node 20 gets wide sums wrong.
setFlagsFromString('--no-liftoff');
const runtime = await startRuntime(nodeWasmHost);
const { arena } = runtime;
afterAll(() => runtime.dispose());

function inPanels(weights, depth) {
  const rows = weights.length / depth;
  const scales = new Float32Array(rows).fill(1);
  const matrix = runtime.panels.upload({ shape: [rows, depth], values: Int8Array.from(weights), scales });
  expect(matrix.limits).toBeDefined();
  return matrix;
}

function multiply(inputs, weights, depth, wide) {
  return arena.borrow(() => {
    const a = arena.upload({ shape: [inputs.length / depth, depth], values: Float32Array.from(inputs) });
    const panels = { withFasterSums: (_, work) => work(wide) };
    return [...arena.view(matmul({ ...runtime, panels }, a, inPanels(weights, depth)))];
  });
}

test('16-bit and 32-bit sums give the same result, within a step of each input from the true one', () => {
  const extreme = (size) => fc.oneof(fc.constantFrom(-size, size), fc.integer({ min: -size, max: size }));
  const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const cases = fc
    .tuple(fc.integer({ min: 1, max: 6 }), fc.constantFrom(8, 72), fc.constantFrom(32, 96))
    .chain(([rows, columns, depth]) =>
      fc.tuple(list(extreme(1000), rows * depth), list(extreme(127), columns * depth), fc.constant(depth)),
    );
  fc.assert(
    fc.property(cases, ([inputs, weights, depth]) => {
      const products = multiply(inputs, weights, depth, false);
      expect(multiply(inputs, weights, depth, true)).toEqual(products);
      const columns = weights.length / depth;
      const errors = products.map((product, i) => {
        const row = inputs.slice(Math.floor(i / columns) * depth);
        const column = weights.slice((i % columns) * depth).slice(0, depth);
        return Math.abs(product - column.reduce((sum, weight, k) => sum + weight * row[k], 0));
      });
      // A step is at most a fourteenth of the largest input, and the errors of the inputs add up as noise does.
      expect(Math.max(...errors)).toBeLessThan((1000 / 14) * 127 * Math.sqrt(depth));
    }),
    { seed: 1, numRuns: 20 },
  );
});

test.each([127, -127, -128])('no sum overflows when every weight is %i and every input agrees', (weight) => {
  const depth = 3072;
  for (const product of multiply(Array(depth).fill(5), Array(8 * depth).fill(weight), depth, false))
    expect(product / (5 * weight * depth)).toBeCloseTo(1, 1);
});

test('an outlier does not coarsen the other blocks, and zeros stay zeros', () => {
  const inputs = [...Array(32).fill(0.01), 100, ...Array(31 + 64).fill(0)];
  const weights = Array.from({ length: 8 * 64 }, (_, i) => Number(i % 64 < 32));
  const products = multiply(inputs, weights, 64, false);
  expect(products[0]).toBeCloseTo(0.32, 2);
  expect(products.slice(8)).toEqual(Array(8).fill(0));
});

test('a table in panels gives back its rows', () => {
  const values = Array.from({ length: 16 * 64 }, (_, i) => ((i * 37) % 255) - 127);
  const rows = new WasmOps(runtime, packBatch([[13, 2]])).embed(inPanels(values, 64), 'id');
  expect([...arena.view(rows)]).toEqual([...values.slice(13 * 64, 14 * 64), ...values.slice(2 * 64, 3 * 64)]);
});

test.each([true, false])('wide sums are tried only if they are right (right: %s)', (isRight) => {
  const run = (name, units, taskUnits, values) => {
    runtime.jobs.run(name, units, taskUnits, values);
    if (name === 'matmulBytes' && values.at(-1) && !isRight)
      arena.view({ address: values[0], rows: 4, columns: 8 })[31]++;
  };
  const tried = [];
  new Panels(arena, { run }).withFasterSums(2 ** 30, (wide) => tried.push(wide));
  expect(tried).toEqual([isRight]);
});

test('a browser that cannot compile the relaxed build gets the plain one', async () => {
  const readKernels = (build) => (build === 'plain' ? nodeWasmHost.readKernels(build) : new Uint8Array(8));
  expect((await startRuntime({ ...nodeWasmHost, threads: 1, readKernels })).panels).toBeUndefined();
});

test.each([false, true])(
  'a race settles on the faster way, even after a pause in it (second: %s)',
  (faster) => {
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
    const race = new Race();
    const taken = [];
    for (let run = 0; run < 200; run++)
      race.run(1, (second) => (now += taken.push(second) < 9 ? 50 : second === faster ? 1 : 2));
    clock.mockRestore();
    expect(taken.slice(30).filter((second) => second !== faster)).toHaveLength(2);
  },
);
