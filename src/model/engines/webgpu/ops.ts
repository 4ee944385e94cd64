import { ADDITIVE_LIMIT, MAX_SEQUENCE, NORM_EPSILON, type Network, type Ops } from '../../ops.ts';
import { batchWords } from './batch.ts';
import type { GpuTensor, Graph, Kernel, Step } from './graph.ts';
import { kernel, LANES } from './kernels.ts';
import { chooseMatmul, MATMUL_TILES, matmulWorkgroups, type MatmulVariant } from './matmul.ts';

/** Runs a network on ops that only write down their dispatches, for batches of up to `capacity` tokens. */
export function traceNetwork(network: Network<GpuTensor>, capacity: number, matmul?: MatmulVariant): Graph {
  const batch = { shape: [batchWords(capacity)] };
  const starts = { shape: [capacity + 1] };
  const steps: Step[] = [];

  function dispatch(
    kernel: Kernel,
    inputs: GpuTensor[],
    width: number,
    workgroups: Step['workgroups'] = ({ tokens }) => [tokens],
    rows = capacity,
  ): GpuTensor {
    const output = { shape: [rows, width] };
    steps.push({ kernel, inputs, output, workgroups });
    return output;
  }

  const ops: Ops<GpuTensor> = {
    embed(table, by) {
      const WIDTH = widthOf(table);
      return dispatch(kernel('embed', { WIDTH, BY_ID: by === 'id' }), [batch, ...partsOf(table)], WIDTH);
    },

    linear(x, { weight, bias }, activation) {
      const [outputs, inputs] = weight.shape;
      const variant = matmul ?? chooseMatmul(capacity, outputs);
      const { rows: TILE_ROWS, columns: TILE_COLUMNS } = MATMUL_TILES[variant];
      const layer = { shape: [3], uniform: [inputs / 4, outputs, Number(activation === 'gelu')] };
      return dispatch(
        kernel(`${variant}${weight.scales ? 'Int8' : 'F32'}`, { TILE_ROWS, TILE_COLUMNS }),
        [batch, ...partsOf(weight), bias, layer, x],
        outputs,
        ({ tokens }) => matmulWorkgroups(variant, tokens, outputs),
      );
    },

    addNorm(x, residual, { gain, bias }) {
      const WIDTH = widthOf(x);
      return dispatch(kernel('addNorm', { WIDTH, NORM_EPSILON }), [x, residual, gain, bias], WIDTH);
    },

    attention(qkv, heads) {
      const WIDTH = widthOf(qkv) / 3;
      const constants = { WIDTH, HEAD_SIZE: WIDTH / heads };
      return dispatch(kernel('attention', constants), [batch, qkv], WIDTH, ({ tokens }) => [
        Math.ceil(tokens / LANES),
        heads,
      ]);
    },

    biLstm(gates, recurrent) {
      const [rows, UNITS] = recurrent.shape;
      const weights = dispatch(kernel('lstmWeights', { UNITS }), [recurrent], UNITS, () => [UNITS, 2], rows);
      const inputs = [starts, gates, weights];
      return dispatch(kernel('lstm', { UNITS }), inputs, 2 * UNITS, ({ sequences }) => [sequences, 2]);
    },

    additiveAttention(qkv, scorer) {
      const [SCORES] = scorer.shape;
      const VALUES = widthOf(qkv) - 2 * SCORES;
      const constants = { SCORES, VALUES, MAX_SEQUENCE, ADDITIVE_LIMIT };
      return dispatch(kernel('additiveAttention', constants), [batch, qkv, scorer], VALUES);
    },

    sumTaps(taps, dilation, activation) {
      const WIDTH = widthOf(taps) / 3;
      const constants = { WIDTH, DILATION: dilation, RELU: activation === 'relu' };
      return dispatch(kernel('sumTaps', constants), [batch, taps], WIDTH);
    },

    concat(left, right) {
      const [LEFT, RIGHT] = [left, right].map(widthOf);
      return dispatch(kernel('concat', { LEFT, RIGHT }), [left, right], LEFT + RIGHT);
    },

    // Two at a time, because a kernel may bind only eight buffers.
    mean: (xs) =>
      xs.reduce((sum, x, i) => {
        const WIDTH = widthOf(x);
        return dispatch(
          kernel('add', { WIDTH, DIVISOR: i + 1 === xs.length ? xs.length : 1 }),
          [sum, x],
          WIDTH,
        );
      }),

    dropout: (x) => x,
    // A plan recycles each buffer after its last use, which is never later than the end of its scope.
    scope: (compute) => compute(),
  };

  return { batch, starts, steps, outputs: network(ops) };
}

function widthOf({ shape }: GpuTensor): number {
  return shape[1];
}

function partsOf(weights: GpuTensor): GpuTensor[] {
  return weights.scales ? [weights, weights.scales] : [weights];
}
