import { afterAll, describe, expect, test } from 'vitest';
import { tfjsOps } from '../../src/model/engines/tfjs/ops.ts';
import * as tf from '../../src/model/engines/tfjs/tf.ts';
import { startRuntime } from '../../src/model/engines/wasm/runtime.ts';
import { dfm, dfmSlots } from '../../src/model/networks/dfm.ts';
import type { Ops } from '../../src/model/ops.ts';
import { flattenTree, mapTree } from '../../src/model/weights/tree.ts';
import { nodeWasmHost } from '../../src/node/wasm-host.ts';
import { crfLoss } from '../../src/train/crf-loss.ts';
import { Optimizer } from '../../src/train/optimizer.ts';
import { trainable } from '../../src/train/trainable.ts';
import { expectClose } from '../engines/expect-close.ts';
import { randomBatch, randomTensor, seeded } from '../support/random.ts';
import { TINY_DFM, TINY_TAGS } from '../support/tiny-network.ts';

const runtime = await startRuntime({ ...nodeWasmHost, threads: 2 });
afterAll(() => runtime.dispose());

type Compute = (ops: Ops<tf.Tensor>, ...inputs: tf.Tensor[]) => tf.Tensor;

const random = seeded(5);
const draw = (shape: number[], spread = 1) => tf.tensor(randomTensor(random, shape, spread).values, shape);
const valuesOf = (tensors: tf.Tensor[]) => tensors.map((tensor) => tensor.dataSync<'float32'>().slice());

/** The result, and each input's gradient, by our kernels and by tfjs's autodiff of its own ops. */
function expectSameGradients(lengths: number[], inputs: tf.Tensor[], compute: Compute, tolerance = 1e-4) {
  const batch = randomBatch(random, lengths, 1);
  const dOut = draw(compute(tfjsOps(batch), ...inputs).shape);
  const [actual, expected] = [
    trainable(runtime, batch, { dropout: 0, random, frozen: [] }),
    tfjsOps(batch),
  ].map((ops) => {
    const { value, grads } = tf.valueAndGrads((...tensors) => compute(ops, ...tensors))(inputs, dOut);
    return valuesOf([value, ...grads]);
  });
  expectClose(actual, expected, tolerance);
}

const linear: Compute = (ops, x, weight, bias) => ops.linear(x, { weight, bias });
const biLstm: Compute = (ops, gates, recurrent) => ops.biLstm(gates, recurrent);

describe.each([[[2, 1]], [[7, 1, 2, 19, 4]]])(
  'on sequences of %j tokens, the gradient is right for',
  (lengths) => {
    const tokens = lengths.reduce((sum, length) => sum + length);

    test('linear', () =>
      expectSameGradients(lengths, [draw([tokens, 20]), draw([67, 20]), draw([67])], linear));

    test('the BiLSTM', () =>
      expectSameGradients(lengths, [draw([tokens, 96], 2), draw([96, 12], 0.6)], biLstm));

    test.each([2, 30])('additive attention on values up to %i', (spread) => {
      const compute: Compute = (ops, qkv, scorer) => ops.additiveAttention(qkv, scorer);
      expectSameGradients(lengths, [draw([tokens, 2 * 12 + 20], spread), draw([12])], compute, 1e-3);
    });

    test.each([
      [1, undefined],
      [2, 'relu'],
    ] as const)('a convolution with dilation %i and activation %s', (dilation, activation) => {
      expectSameGradients(lengths, [draw([tokens, 36])], (ops, taps) =>
        ops.sumTaps(taps, dilation, activation),
      );
    });

    test('concat', () => {
      expectSameGradients(lengths, [draw([tokens, 4]), draw([tokens, 12])], (ops, a, b) => ops.concat(a, b));
    });

    test('the whole DFM head', () => {
      const slots = dfmSlots(TINY_DFM, TINY_TAGS);
      const weights = Array.from(flattenTree(slots).values(), ({ shape }) => draw(shape, 0.5));
      expectSameGradients(
        lengths,
        [draw([tokens, TINY_DFM.features]), ...weights],
        (ops, features, ...leaves) =>
          dfm(
            ops,
            mapTree(slots, () => leaves.shift()!),
            features,
          ),
      );
    });
  },
);

describe('products large enough to be rounded stay within 2% for', () => {
  test('linear', () => {
    expectSameGradients([101, 100], [draw([201, 260]), draw([323, 260]), draw([323])], linear, 0.02);
  });

  test('the BiLSTM', () => {
    expectSameGradients(
      [25, 25, 25, 25, 25],
      [draw([125, 8 * 132]), draw([8 * 132, 132], 0.1)],
      biLstm,
      0.02,
    );
  });
});

test('dropout hides its share, scales the rest, and passes gradients through the same mask', () => {
  const ops = trainable(runtime, randomBatch(random, [100], 1), { dropout: 0.3, random, frozen: [] });
  const ones = tf.ones([100, 200]);
  const { value, grad } = tf.valueAndGrad((x) => ops.dropout(x))(ones, ones);
  const [out, gradient, again] = valuesOf([value, grad, ops.dropout(ones)]);
  expect(gradient).toEqual(out);
  expect(again).not.toEqual(out);
  expect(out.filter((x) => x === 0).length / out.length).toBeCloseTo(0.3, 1.5);
  expect(out.every((x) => x === 0 || Math.abs(x - 1 / 0.7) < 1e-6)).toBe(true);
});

test("the CRF loss's gradient matches finite differences, across a window cut too", () => {
  const tokensOf = (length: number) =>
    Array.from({ length }, (_, i) => ({ id: 0, start: i, end: i + 1, kind: 'plain' as const }));
  const examples = [
    { tokens: tokensOf(4), spans: [{ from: 0, to: 3, label: 0 }] },
    { tokens: tokensOf(130), spans: [{ from: 63, to: 67, label: 0 }] },
  ];
  const inputs = [draw([6 + 2 * 87, 5]), draw([5, 5])];
  const gradients = tf.grads((emissions, transitions) => crfLoss(emissions, transitions, examples))(inputs);
  inputs.forEach((input, i) => {
    for (let trial = 0; trial < 5; trial++) {
      const step = draw(input.shape, 0.02);
      const [up, down] = [tf.add(input, step), tf.sub(input, step)].map((moved) => {
        const [emissions, transitions] = inputs.with(i, moved);
        return crfLoss(emissions, transitions, examples).dataSync()[0];
      });
      expect(tf.sum(tf.mul(gradients[i], step)).dataSync()[0]).toBeCloseTo((up - down) / 2, 3);
    }
  });
});

test("the fused optimizer follows tfjs's Adam, once gradients are clipped to a norm of 5", () => {
  const { arena } = runtime;
  const start = randomTensor(random, [7, 13]);
  const weights = arena.upload(start);
  const optimizer = new Optimizer(runtime, [weights], 0);
  const variable = tf.variable(tf.tensor(start.values.slice(), start.shape));
  const reference = tf.train.adam(0.1, 0.9, 0.999, 1e-8);
  for (const spread of [0.1, 10, 0.5, 3]) {
    const gradient = randomTensor(random, start.shape, spread);
    optimizer.step([arena.upload(gradient)], 0.1);
    const clipped = tf.mul(
      tf.tensor(gradient.values, start.shape),
      Math.min(1, 5 / Math.hypot(...gradient.values)),
    );
    reference.applyGradients({ [variable.name]: clipped });
  }
  expectClose([arena.view(weights)], valuesOf([variable]), 1e-3);
});
