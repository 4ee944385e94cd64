// Reverse-mode differentiation. On WebAssembly it runs at every step; on WebGPU once, while a plan is traced.
import type { Ops } from '../ops.ts';
import type { Model, TrainingOps } from './training.ts';

/** More than any activation's size, so that no two dropouts of a step share part of a mask. */
const MASK_SPACING = 2 ** 26;

export interface Taped<T> {
  outputs: T[];
  /** From the outputs' gradients to the weights'. */
  backward: (dOutputs: T[]) => T[];
}

/** Runs the model's network, and keeps the way back. Features get no gradient. */
export function runTaped<T>(kernels: TrainingOps<T>, model: Model, weights: T[], features?: T): Taped<T> {
  const tape: { inputs: T[]; out: T; backward: (dOut: T) => T[] }[] = [];
  const trained = new Set(weights);
  let masks = 0;

  function record(inputs: T[], out: T, backward: (dOut: T) => T[]): T {
    if (!inputs.some((input) => trained.has(input))) return out;
    trained.add(out);
    tape.push({ inputs, out, backward });
    return out;
  }

  const ops: Ops<T> = {
    linear(x, { weight, bias }, activation) {
      if (activation) noGradient();
      const out = kernels.linear(x, { weight, bias });
      record([x], out, (dOut) => [kernels.linearInputBackward(dOut, weight)]);
      return record([weight, bias], out, (dOut) => {
        const dLayer = kernels.linearWeightsBackward(dOut, x);
        return [dLayer.weight, dLayer.bias];
      });
    },

    embed(table, by) {
      if (by !== 'id') noGradient();
      return record([table], kernels.embed(table, by), (dOut) => [kernels.embedBackward(dOut, table)]);
    },

    lstm(gates, layer, directions) {
      const trace = kernels.tracedLstm(gates, layer, directions);
      const inputs = [gates, layer.recurrent, ...(layer.peepholes ? [layer.peepholes] : [])];
      return record(inputs, trace.out, (dOut) => kernels.lstmBackward(dOut, trace, layer, directions));
    },

    recurrentAttention(kv, layer, direction) {
      const trace = kernels.tracedRecurrentAttention(kv, layer, direction);
      return record([kv, layer.query, layer.scorer], trace.out, (dOut) =>
        kernels.recurrentAttentionBackward(dOut, trace, kv, layer, direction),
      );
    },

    additiveAttention: (qkv, scorer) =>
      record([qkv, scorer], kernels.additiveAttention(qkv, scorer), (dOut) =>
        kernels.additiveAttentionBackward(dOut, qkv, scorer),
      ),

    sumTaps(taps, dilation, activation) {
      const out = kernels.sumTaps(taps, dilation, activation);
      return record([taps], out, (dOut) => [kernels.sumTapsBackward(dOut, out, dilation, activation)]);
    },

    concat: (left, right) =>
      record([left, right], kernels.concat(left, right), (dOut) => kernels.concatBackward(dOut, left, right)),

    dropout(x) {
      const offset = MASK_SPACING * masks++;
      const mask = (values: T): T => kernels.mask(values, model.dropout, offset);
      return record([x], mask(x), (dOut) => [mask(dOut)]);
    },

    // The backward pass reads what a scope would free.
    scope: (compute) => compute(),
    addNorm: noGradient,
    attention: noGradient,
    mean: noGradient,
  };

  const outputs = model.network(ops, weights, features);
  return {
    outputs,
    backward(dOutputs) {
      const gradients = new Map(outputs.map((output, i) => [output, dOutputs[i]]));
      for (const { inputs, out, backward } of tape.toReversed()) {
        backward(gradients.get(out) as T).forEach((gradient, i) => {
          const sum = gradients.get(inputs[i]);
          if (sum && weights.includes(inputs[i])) throw new Error('A weight may be read by only one op.');
          if (trained.has(inputs[i])) gradients.set(inputs[i], sum ? kernels.add(sum, gradient) : gradient);
        });
      }
      return weights.map((weight) => gradients.get(weight) as T);
    },
  };
}

function noGradient(): never {
  throw new Error('This op has no backward pass, so it cannot be part of a head.');
}
