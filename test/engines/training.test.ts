import { describe, expect, test } from 'vitest';
import {
  StateLayout,
  type AdamStep,
  type Inputs,
  type Model,
  type TrainingEngine,
} from '../../src/model/engines/training.ts';
import { createWasmTrainingEngine } from '../../src/model/engines/wasm/training-engine.ts';
import { createWebGpuTrainingEngine } from '../../src/model/engines/webgpu/training-engine.ts';
import { ARCHITECTURES, needsBackbone } from '../../src/model/architectures.ts';
import { headSlots, tagScores } from '../../src/model/head.ts';
import { dequantize, quantize } from '../../src/model/weights/quantize.ts';
import type { FloatTensor } from '../../src/model/weights/tensor.ts';
import { flattenTree, mapTree } from '../../src/model/weights/tree.ts';
import { nodeWasmHost } from '../../src/node/wasm-host.ts';
import { adamStep } from '../../src/train/optimizer.ts';
import { fakeAdapter, testAdapter } from '../support/gpu.ts';
import { randomBatch, randomTensor, seeded } from '../support/random.ts';
import { tfjsOps } from '../support/tfjs/ops.ts';
import * as tf from '../support/tfjs/tf.ts';
import { TINY_DFM } from '../support/tiny-network.ts';
import { expectClose } from './expect-close.ts';

type Create = (model: Model) => Promise<TrainingEngine>;
type Network = Model['network'];

const onWasm: Create = (model) => createWasmTrainingEngine({ ...nodeWasmHost, threads: 2 }, model);
const onWebGpu: Create = async (model) => createWebGpuTrainingEngine(await testAdapter(), model);

/** Leaves the gradients themselves in Adam's means. */
const KEEP_GRADIENTS: AdamStep = { ...adamStep(1, 0, 0), beta1: 0, largestNorm: 1e9 };
/** More than one tile of tokens, and more than one lane's share of a sequence. */
const LENGTHS = [7, 1, 2, 67, 4];
const TOKENS = 81;

const random = seeded(5);
const draw = (shape: number[], spread = 1) => randomTensor(random, shape, spread);
const tensorOf = ({ values, shape }: FloatTensor) => tf.tensor(values.slice(), shape);

const VOCABULARY = [...'abcdefg'];

function inputsOf(lengths: number[], embeds = false): Inputs {
  const batch = randomBatch(random, lengths, VOCABULARY.length);
  if (embeds) return { batch };
  batch.ids = batch.ids.map((_, row) => row);
  return { batch, features: quantize(draw([batch.ids.length, TINY_DFM.features])) };
}

async function start(create: Create, weights: FloatTensor[], network: Network, dropout = 0, embeds = false) {
  const shapes = weights.map(({ shape }) => shape);
  const layout = new StateLayout(shapes);
  const engine = await create({
    shapes,
    featureWidth: embeds ? undefined : TINY_DFM.features,
    dropout,
    network,
  });
  await engine.writeState(layout.initial(weights.map(({ values }) => values)));
  return { engine, layout };
}

/** The result, and each weight's gradient, by our kernels and by tfjs's autodiff of its own ops. */
async function expectSameGradients(
  create: Create,
  weights: FloatTensor[],
  network: Network,
  { tolerance = 1e-4, batches = [LENGTHS], embeds = false } = {},
) {
  const { engine, layout } = await start(create, weights, network, 0, embeds);
  for (const inputs of batches.map((lengths) => inputsOf(lengths, embeds))) {
    const [out] = await engine.forward(inputs, 0);
    const dOut = draw([inputs.batch.ids.length, out.length / inputs.batch.ids.length]);
    await engine.update([dOut.values], KEEP_GRADIENTS);
    const { value, grads } = tf.valueAndGrads(
      (...tensors) =>
        network(tfjsOps(inputs.batch), tensors, inputs.features && tensorOf(dequantize(inputs.features)))[0],
    )(weights.map(tensorOf), tensorOf(dOut));
    const expected = [value, ...grads].map((tensor) => tensor.dataSync<'float32'>());
    expectClose([out, ...layout.views(await engine.readState(), 'means')], expected, tolerance);
  }
  engine.dispose();
}

const linear: Network = (ops, [x, weight, bias]) => [ops.linear(x, { weight, bias })];
const biLstm: Network = (ops, [gates, recurrent]) => [
  ops.lstm(gates, { recurrent }, ['forwards', 'backwards']),
];

describe.each([
  { name: 'wasm', create: onWasm },
  { name: 'webgpu', create: onWebGpu },
])('$name', ({ name, create }) => {
  describe('agrees with tfjs on the gradients of', () => {
    test('linear', () =>
      expectSameGradients(create, [draw([TOKENS, 68]), draw([67, 68]), draw([67])], linear));

    test('the BiLSTM', () =>
      expectSameGradients(create, [draw([TOKENS, 96], 2), draw([96, 12], 0.6)], biLstm));

    test.each([2, 30])('additive attention on values up to %i', (spread) => {
      const network: Network = (ops, [qkv, scorer]) => [ops.additiveAttention(qkv, scorer)];
      return expectSameGradients(create, [draw([TOKENS, 2 * 12 + 20], spread), draw([12])], network, {
        tolerance: 1e-3,
      });
    });

    test.each([
      [1, undefined],
      [2, 'relu'],
    ] as const)('a convolution with dilation %i and activation %s', (dilation, activation) =>
      expectSameGradients(create, [draw([TOKENS, 36])], (ops, [taps]) => [
        ops.sumTaps(taps, dilation, activation),
      ]),
    );

    test('concat', () =>
      expectSameGradients(create, [draw([TOKENS, 4]), draw([TOKENS, 12])], (ops, [a, b]) => [
        ops.concat(a, b),
      ]));

    test('an LSTM each way with peepholes', () =>
      expectSameGradients(
        create,
        [draw([TOKENS, 96], 2), draw([96, 12], 0.3), draw([72], 0.5)],
        (ops, [gates, recurrent, peepholes]) => [
          ops.lstm(gates, { recurrent, peepholes }, ['forwards', 'backwards']),
        ],
      ));

    test.each([
      ['forwards', 2, LENGTHS],
      ['backwards', 30, [3, 1, 2]],
    ] as const)('recurrent attention %s on values up to %i', (direction, spread, [...lengths]) => {
      const kv = draw([lengths.reduce((sum, length) => sum + length), 12 + 20], spread);
      const network: Network = (ops, [kv, query, scorer]) => [
        ops.recurrentAttention(kv, { query, scorer }, direction),
      ];
      return expectSameGradients(create, [kv, draw([12, 20], 0.5), draw([12])], network, {
        tolerance: 1e-3,
        batches: [lengths],
      });
    });

    // The variants are made of the same kernels, which a software adapter is slow to compile.
    test.each(name === 'wasm' ? ARCHITECTURES : (['dfm', 'blstm-am'] as const))(
      'a whole %s head, in a large batch and then a small one',
      (architecture) => {
        const embeds = !needsBackbone(architecture);
        const vocabulary = embeds ? VOCABULARY : undefined;
        const { transitions, ...slots } = headSlots({
          architecture,
          backbone: '',
          layers: [],
          labels: ['A'],
          sizes: TINY_DFM,
          vocabulary,
        });
        const weights = Array.from(flattenTree(slots).values(), ({ shape }) => draw(shape, 0.5));
        const network: Network = (ops, [...leaves], features) => [
          tagScores(
            ops,
            { ...mapTree(slots, () => leaves.shift()!), transitions: transitions as never },
            features,
          ),
        ];
        return expectSameGradients(create, weights, network, {
          batches: [architecture === 'dfm' ? LENGTHS : [5, 1, 2, 9, 4], [2, 1]],
          embeds,
          // The recurrent attention's query moves all scores nearly alike, so its gradient is a small difference.
          tolerance: architecture.endsWith('-am') ? 5e-3 : 1e-4,
        });
      },
    );
  });

  test('dropout hides its share, scales the rest, and passes gradients through the same mask', async () => {
    const ones = randomTensor(random, [100, 200], 0, 1);
    const network: Network = (ops, [x], features) => [
      ops.dropout(x),
      ops.dropout(features),
      ops.dropout(features),
    ];
    const { engine, layout } = await start(create, [ones], network, 0.3);
    const inputs = inputsOf([100]);
    const [reseeded] = await engine.forward(inputs, 2);
    const [out, first, second] = await engine.forward(inputs, 1);
    await engine.update([ones.values, first, second], KEEP_GRADIENTS);
    expect(layout.views(await engine.readState(), 'means')).toEqual([out]);
    engine.dispose();
    expect(reseeded).not.toEqual(out);
    expect(second).not.toEqual(first);
    expect(out.filter((x) => x === 0).length / out.length).toBeCloseTo(0.3, 1.5);
    expect(out.every((x) => x === 0 || Math.abs(x - 1 / 0.7) < 1e-6)).toBe(true);
  });

  test("the optimizer follows tfjs's Adam, once gradients are clipped to a norm of 5", async () => {
    const weight = draw([7, 13]);
    const { engine, layout } = await start(create, [weight], (_, weights) => weights);
    const variable = tf.variable(tensorOf(weight));
    const reference = tf.train.adam(0.1, 0.9, 0.999, 1e-8);
    for (const [i, spread] of [0.1, 10, 0.5, 3].entries()) {
      const gradient = draw(weight.shape, spread);
      const norm = Math.hypot(...gradient.values);
      await engine.forward(inputsOf([1]), 0);
      expect(await engine.update([gradient.values], adamStep(i + 1, 0.1, 0))).toBeCloseTo(norm, 3);
      reference.applyGradients({ [variable.name]: tf.mul(tensorOf(gradient), Math.min(1, 5 / norm)) });
    }
    expectClose(layout.views(await engine.readState(), 'weights'), [variable.dataSync<'float32'>()], 1e-3);
    engine.dispose();
  });
});

test("the backward products are right in a real GPU's tiles too", async () => {
  const adapter = fakeAdapter({ vendor: 'nvidia' }, await (await testAdapter()).requestDevice());
  const create: Create = (model) => createWebGpuTrainingEngine(adapter, model);
  await expectSameGradients(create, [draw([TOKENS, 68]), draw([67, 68]), draw([67])], linear);
});

describe('on wasm, products large enough to be rounded stay within 2% for', () => {
  test('linear', () =>
    expectSameGradients(onWasm, [draw([201, 260]), draw([323, 260]), draw([323])], linear, {
      tolerance: 0.02,
      batches: [[101, 100]],
    }));

  test('the BiLSTM', () =>
    expectSameGradients(onWasm, [draw([125, 8 * 132]), draw([8 * 132, 132], 0.1)], biLstm, {
      tolerance: 0.02,
      batches: [[25, 25, 25, 25, 25]],
    }));
});

test('a weight that two ops read is refused, since its gradients would not be added', async () => {
  const twice: Network = (ops, [x]) => [ops.concat(x, x)];
  await expect(expectSameGradients(onWasm, [draw([TOKENS, 4])], twice)).rejects.toThrow('only one op');
});
