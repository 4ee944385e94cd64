// The bridge between tfjs, which differentiates a network, and our kernels, which do its arithmetic.
import { tfjsOps } from '../model/engines/tfjs/ops.ts';
import * as tf from '../model/engines/tfjs/tf.ts';
import type { Arena, Matrix } from '../model/engines/wasm/arena.ts';
import type { Runtime } from '../model/engines/wasm/runtime.ts';
import { WasmTrainingOps } from '../model/engines/wasm/training-ops.ts';
import type { Batch, Ops } from '../model/ops.ts';
import type { Random } from './random.ts';

/** A tfjs tensor that is a view on the kernels' memory, so that nothing is copied either way. */
export function tensorOf(arena: Arena, matrix: Matrix, shape = [matrix.rows, matrix.columns]): tf.Tensor {
  return tf.tensor(arena.view(matrix), shape);
}

export function matrixOf(arena: Arena, tensor: tf.Tensor): Matrix {
  const values = tensor.dataSync<'float32'>();
  const columns = tensor.shape.at(-1) ?? 1;
  return { address: arena.addressOf(values) ?? arena.write(values), rows: tensor.size / columns, columns };
}

export interface TrainableOptions {
  dropout: number;
  random: Random;
  /** Inputs whose gradient nobody wants, such as the backbone's features. */
  frozen: tf.Tensor[];
}

/** The tfjs ops, with those of the head run by kernels. Its tensors last until the caller resets the arena. */
export function trainable(runtime: Runtime, batch: Batch, options: TrainableOptions): Ops<tf.Tensor> {
  const { arena } = runtime;
  const kernels = new WasmTrainingOps(runtime, batch);
  const frozen = new Set(options.frozen);
  const reference = tfjsOps(batch);

  /** One node on tfjs's tape. `forward` gives the result, and the way from its gradient to those of the inputs. */
  const fused = (
    inputs: tf.Tensor[],
    forward: (...inputs: Matrix[]) => [Matrix, (dOut: Matrix) => Matrix[]],
  ): tf.Tensor =>
    tf.customGrad(() => {
      const [out, backward] = forward(...inputs.map((input) => matrixOf(arena, input)));
      return {
        value: tensorOf(arena, out),
        gradFunc: (dOut: tf.Tensor) =>
          backward(matrixOf(arena, dOut)).map((gradient, i) => tensorOf(arena, gradient, inputs[i].shape)),
      };
    })(...inputs);

  return {
    ...reference,

    linear(x, layer, activation) {
      if (activation) return reference.linear(x, layer, activation);
      const inputs = frozen.has(x) ? [layer.weight, layer.bias] : [layer.weight, layer.bias, x];
      return fused(inputs, (weight, bias) => {
        const input = matrixOf(arena, x);
        const backward = (dOut: Matrix): Matrix[] => {
          const { weight: dWeight, bias: dBias } = kernels.linearWeightsBackward(dOut, input);
          return frozen.has(x)
            ? [dWeight, dBias]
            : [dWeight, dBias, kernels.linearInputBackward(dOut, weight)];
        };
        return [kernels.linear(input, { weight, bias }), backward];
      });
    },

    biLstm: (...inputs) =>
      fused(inputs, (gates, recurrent) => {
        const trace = kernels.tracedLstm(gates, recurrent);
        return [trace.out, (dOut) => kernels.lstmBackward(dOut, trace, recurrent)];
      }),

    additiveAttention: (...inputs) =>
      fused(inputs, (qkv, scorer) => [
        kernels.additiveAttention(qkv, scorer),
        (dOut) => kernels.additiveAttentionBackward(dOut, qkv, scorer),
      ]),

    sumTaps: (input, dilation, activation) =>
      fused([input], (taps) => {
        const out = kernels.sumTaps(taps, dilation, activation);
        return [out, (dOut) => [kernels.sumTapsBackward(dOut, out, dilation, activation)]];
      }),

    concat: (...inputs) =>
      fused(inputs, (left, right) => [
        kernels.concat(left, right),
        (dOut) => [
          kernels.columns(dOut, 0, left.columns),
          kernels.columns(dOut, left.columns, right.columns),
        ],
      ]),

    dropout(input) {
      const seed = options.random.below(2 ** 31);
      const mask = (x: Matrix): Matrix => kernels.mask(x, options.dropout, seed);
      const out = fused([input], (x) => [mask(x), (dOut) => [mask(dOut)]]);
      if (frozen.has(input)) frozen.add(out);
      return out;
    },
  };
}
