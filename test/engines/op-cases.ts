import { MAX_SEQUENCE, type Direction, type Directions, type Engine, type Ops } from '../../src/model/ops.ts';
import { quantize } from '../../src/model/weights/quantize.ts';
import type { FloatTensor, Tensor } from '../../src/model/weights/tensor.ts';
import { randomBatch, randomTensor, seeded } from '../support/random.ts';

/** The shortest and longest sequences, and a total that no tile divides. */
export const LENGTHS = [1, 7, MAX_SEQUENCE, 2, 1];
const VOCABULARY = 11;
export const F32_TOLERANCE = 5e-5;

export interface OpCase {
  name: string;
  lengths?: number[];
  tensors: Tensor[];
  apply(ops: Ops<unknown>, tensors: unknown[]): unknown;
}

export function runCase(engine: Pick<Engine, 'upload' | 'compile'>, opCase: OpCase): Promise<Float32Array[]> {
  const tensors = opCase.tensors.map((tensor) => engine.upload(tensor));
  const batch = randomBatch(seeded(3), opCase.lengths ?? LENGTHS, VOCABULARY);
  return engine.compile((ops) => [opCase.apply(ops, tensors)]).run(batch);
}

export const titled = (cases: OpCase[]) => cases.map((opCase) => [opCase.name, opCase] as const);

const random = seeded(2);
const TOKENS = LENGTHS.reduce((sum, length) => sum + length);
const SHORT = { lengths: [1, 9, 3], tokens: 13 };

const tensor = (shape: number[], spread?: number, centre?: number): FloatTensor =>
  randomTensor(random, shape, spread, centre);
const activation = (width: number, spread?: number, centre?: number): FloatTensor =>
  tensor([TOKENS, width], spread, centre);

function linear(tokens: number, inputs: number, outputs: number, gelu?: 'gelu', spread = 1): OpCase[] {
  const weight = tensor([outputs, inputs], 2 / Math.sqrt(inputs));
  const x = tensor([tokens, inputs], spread);
  // A token of zeros has no scale, for an engine that rounds activations.
  if (tokens > 1) x.values.fill(0, 0, inputs);
  return [quantize(weight), weight].map((weights) => ({
    name: `linear ${tokens}×${inputs}×${outputs}, ${weights.scales ? 'int8' : 'f32'}, ${gelu ?? 'plain'}, ±${spread}`,
    lengths: tokens === TOKENS ? LENGTHS : [tokens],
    tensors: [x, weights, tensor([outputs])],
    apply: (ops, [x, weight, bias]) => ops.linear(x, { weight, bias }, gelu),
  }));
}

export const LINEAR_CASES: OpCase[] = [
  ...linear(1, 4, 1),
  ...linear(13, 268, 13),
  ...linear(TOKENS, 20, 131, 'gelu'),
  ...linear(65, 20, 131, 'gelu', 1e4),
];

function addNorm(name: string, x: FloatTensor, residual: FloatTensor): OpCase {
  const [, width] = x.shape;
  return {
    name: `addNorm ${name}`,
    tensors: [x, residual, tensor([width]), tensor([width])],
    apply: (ops, [x, residual, gain, bias]) => ops.addNorm(x, residual, { gain, bias }),
  };
}

function attention(heads: number, size: number, spread: number): OpCase {
  return {
    name: `attention with ${heads} heads of ${size}, ±${spread}`,
    tensors: [activation(3 * heads * size, spread)],
    apply: (ops, [qkv]) => ops.attention(qkv, heads),
  };
}

function biLstm(
  units: number,
  spread: number,
  { lengths, tokens } = { lengths: LENGTHS, tokens: TOKENS },
): OpCase {
  return {
    name: `biLstm with ${units} units, ±${spread}`,
    lengths,
    tensors: [tensor([tokens, 8 * units], spread), tensor([8 * units, units], 1 / Math.sqrt(units))],
    apply: (ops, [gates, recurrent]) => ops.lstm(gates, { recurrent }, ['forwards', 'backwards']),
  };
}

function peepholeLstm(...directions: Directions): OpCase {
  const all = 12 * directions.length;
  return {
    name: `lstm with peepholes, ${directions.join(' and ')}`,
    tensors: [activation(4 * all, 2), tensor([4 * all, 12], 0.3), tensor([3 * all], 0.5)],
    apply: (ops, [gates, recurrent, peepholes]) => ops.lstm(gates, { recurrent, peepholes }, directions),
  };
}

function recurrentAttention(direction: Direction, values: number, spread: number, lengths = LENGTHS): OpCase {
  const tokens = lengths.reduce((sum, length) => sum + length);
  return {
    name: `recurrentAttention ${direction} over ${values} values, ±${spread}`,
    lengths,
    tensors: [tensor([tokens, 12 + values], spread), tensor([12, values], 0.3), tensor([12])],
    apply: (ops, [kv, query, scorer]) => ops.recurrentAttention(kv, { query, scorer }, direction),
  };
}

function additiveAttention(scores: number, values: number, spread: number, scorerSpread: number): OpCase {
  return {
    name: `additiveAttention with ${scores} scores and ${values} values, ±${spread}`,
    tensors: [activation(2 * scores + values, spread), tensor([scores], scorerSpread)],
    apply: (ops, [qkv, scorer]) => ops.additiveAttention(qkv, scorer),
  };
}

function sumTaps(width: number, dilation: number, relu?: 'relu'): OpCase {
  return {
    name: `sumTaps ${width} wide, dilation ${dilation}, ${relu ?? 'plain'}`,
    tensors: [activation(3 * width)],
    apply: (ops, [taps]) => ops.sumTaps(taps, dilation, relu),
  };
}

function mean(count: number, width: number): OpCase {
  return {
    name: `mean of ${count}`,
    tensors: Array.from({ length: count }, () => activation(width)),
    apply: (ops, xs) => ops.mean(xs),
  };
}

export const OP_CASES: OpCase[] = [
  ...LINEAR_CASES,
  {
    name: 'embed by id',
    tensors: [quantize(tensor([VOCABULARY, 268]))],
    apply: (ops, [table]) => ops.embed(table, 'id'),
  },
  {
    name: 'embed by position',
    tensors: [quantize(tensor([MAX_SEQUENCE, 4]))],
    apply: (ops, [table]) => ops.embed(table, 'position'),
  },
  addNorm('268 wide', activation(268), activation(268)),
  addNorm('far from zero', activation(12, 1, 50), activation(12)),
  addNorm('of a constant row', activation(4, 0, 2), activation(4, 0)),
  attention(3, 12, 2),
  attention(1, 64, 2),
  attention(3, 12, 10),
  biLstm(12, 2),
  biLstm(12, 1000, SHORT),
  biLstm(132, 2, SHORT),
  additiveAttention(12, 268, 2, 1),
  additiveAttention(4, 4, 60, 40),
  sumTaps(268, 1),
  sumTaps(4, 2, 'relu'),
  {
    name: 'concat',
    tensors: [activation(4), activation(268)],
    apply: (ops, [left, right]) => ops.concat(left, right),
  },
  peepholeLstm('forwards'),
  peepholeLstm('backwards'),
  peepholeLstm('forwards', 'backwards'),
  recurrentAttention('forwards', 20, 2),
  recurrentAttention('backwards', 268, 2, SHORT.lengths),
  recurrentAttention('backwards', 4, 60, [1, 3]),
  {
    name: 'embed from f32',
    tensors: [tensor([VOCABULARY, 268])],
    apply: (ops, [table]) => ops.embed(table, 'id'),
  },
  mean(1, 4),
  mean(3, 268),
  mean(13, 4),
  { name: 'dropout', tensors: [activation(4)], apply: (ops, [x]) => ops.dropout(x) },
  {
    name: "scope, whose result outlives its neighbours' scratch",
    tensors: [activation(4), activation(4)],
    apply(ops, [a, b]) {
      const first = ops.scope(() => ops.mean([ops.mean([a, b]), b]));
      const second = ops.scope(() => ops.mean([ops.scope(() => ops.mean([first, a])), a]));
      return ops.concat(first, second);
    },
  },
];

/** An int8 layer whose inputs are whole blocks of 32. `value` gives each activation. */
function blockedLinear(
  name: string,
  [tokens, inputs, outputs]: number[],
  value: (drawn: number, token: number, input: number) => number,
  gelu?: 'gelu',
): OpCase {
  const { shape, values } = tensor([tokens, inputs]);
  const x = { shape, values: values.map((drawn, i) => value(drawn, Math.floor(i / inputs), i % inputs)) };
  return {
    name: `linear ${tokens}×${inputs}×${outputs} on ${name}`,
    lengths: tokens === TOKENS ? LENGTHS : [tokens],
    tensors: [x, quantize(tensor([outputs, inputs], 2 / Math.sqrt(inputs))), tensor([outputs])],
    apply: (ops, [x, weight, bias]) => ops.linear(x, { weight, bias }, gelu),
  };
}

/** Whole numbers up to 127 times a scale that differs from block to block, which rounding by blocks keeps exactly. */
function roundable(drawn: number, token: number, input: number): number {
  const whole = input % 32 === token % 32 ? -127 : Math.round(127 * Math.sin(100 * drawn));
  return whole * [1 / 64, 0, 1 / 900, 1 / 200, 1 / 10][(token + Math.floor(input / 32)) % 5];
}

export const EXACT_BLOCK_CASES: OpCase[] = [
  blockedLinear('one block', [1, 32, 1], roundable),
  blockedLinear('blocks of unlike scales', [13, 288, 13], roundable),
  blockedLinear('several tiles, with GELU', [TOKENS, 64, 131], roundable, 'gelu'),
];

export const ROUNDED_BLOCK_CASE = blockedLinear('any values', [13, 96, 13], (drawn) => drawn);

/** An int8 layer that reads an op's output, either as that op left it or after one that changes no value. */
function intoLinear(producer: OpCase, width: number): { name: string; direct: OpCase; copied: OpCase } {
  const reading = (between: (ops: Ops<unknown>, x: unknown) => unknown): OpCase => ({
    ...producer,
    tensors: [...layer, ...producer.tensors],
    apply: (ops, [weight, bias, ...rest]) =>
      ops.linear(between(ops, producer.apply(ops, rest)), { weight, bias }),
  });
  const layer = [quantize(tensor([5, width])), tensor([5])];
  return { name: producer.name, direct: reading((_, x) => x), copied: reading((ops, x) => ops.mean([x, x])) };
}

/** The ops whose kernels can round their own output. */
export const ROUNDING_CASES = [
  intoLinear(addNorm('96 wide', activation(96), activation(96)), 96),
  intoLinear(attention(2, 64, 2), 128),
  intoLinear(attention(2, 16, 2), 32),
  intoLinear(
    blockedLinear('any values, with GELU', [13, 32, 96], (drawn) => drawn, 'gelu'),
    96,
  ),
];
