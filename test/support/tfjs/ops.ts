import {
  ADDITIVE_LIMIT,
  NORM_EPSILON,
  positionsOf,
  type Batch,
  type Direction,
  type Ops,
} from '../../../src/model/ops.ts';
import * as tf from './tf.ts';

/** Every op in stock tfjs: slow, differentiable, and the definition that the kernels are tested against. */
export function tfjsOps(batch: Batch): Ops<tf.Tensor> {
  const { starts } = batch;
  const eachSequence = (x: tf.Tensor, compute: (sequence: tf.Tensor) => tf.Tensor): tf.Tensor =>
    tf.concat(Array.from(starts.subarray(1), (end, i) => compute(tf.slice(x, starts[i], end - starts[i]))));

  return {
    embed: (table, by) => tf.gather(table, by === 'id' ? batch.ids : positionsOf(batch)),

    linear(x, { weight, bias }, activation) {
      const y = tf.add(tf.matMul(x, weight, false, true), bias);
      return activation ? tf.mul(tf.mul(y, 0.5), tf.add(tf.erf(tf.mul(y, Math.SQRT1_2)), 1)) : y;
    },

    addNorm(x, residual, { gain, bias }) {
      const sum = tf.add(x, residual);
      const { mean, variance } = tf.moments(sum, 1, true);
      return tf.add(tf.mul(tf.mul(tf.sub(sum, mean), tf.rsqrt(tf.add(variance, NORM_EPSILON))), gain), bias);
    },

    attention: (qkv, heads) =>
      eachSequence(qkv, (sequence) => {
        const [length] = sequence.shape;
        const byHead = tf.transpose(tf.reshape(sequence, [length, 3, heads, -1]), [1, 2, 0, 3]);
        const [q, k, v] = tf.unstack(byHead) as tf.Tensor3D[]; // (heads, length, size)
        const weights = tf.softmax(tf.div(tf.matMul(q, k, false, true), Math.sqrt(q.shape[2])));
        return tf.reshape(tf.transpose(tf.matMul(weights, v), [1, 0, 2]), [length, -1]);
      }),

    lstm: (gates, { recurrent, peepholes }, directions) =>
      eachSequence(gates, (sequence) => {
        // tfjs has no gradient for a split into one part.
        const split = (x: tf.Tensor, axis = 0): tf.Tensor[] =>
          directions.length > 1 ? tf.split(x, 2, axis) : [x];
        const [inputs, weights] = [split(sequence, 1), split(recurrent)];
        const peeps = split(peepholes ?? tf.zeros([(3 * recurrent.shape[0]) / 4]));
        return tf.concat(
          directions.map((direction, i) => along(direction, inputs[i], (x) => lstm(x, weights[i], peeps[i]))),
          1,
        );
      }),

    recurrentAttention: (kv, { query, scorer }, direction) =>
      eachSequence(kv, (sequence) =>
        along(direction, sequence, (ordered) => {
          const [k, v] = tf.split(ordered, [scorer.size, -1], 1);
          let mix = tf.zeros([1, v.shape[1]]);
          return tf.concat(
            Array.from(
              { length: v.shape[0] },
              () => (mix = attend(tf.matMul(mix, query, false, true), k, v, scorer)),
            ),
          );
        }),
      ),

    additiveAttention: (qkv, scorer) =>
      eachSequence(qkv, (sequence) => {
        const [q, k, v] = tf.split(sequence, [scorer.size, scorer.size, -1], 1);
        return tf.add(v, attend(q, k, v, scorer));
      }),

    sumTaps: (taps, dilation, activation) =>
      eachSequence(taps, (sequence) => {
        const padded = tf.pad(sequence, [
          [dilation, dilation],
          [0, 0],
        ]);
        const sum = tf.addN(
          tf.split(padded, 3, 1).map((tap, i) => tf.slice(tap, i * dilation, sequence.shape[0])),
        );
        return activation ? tf.relu(sum) : sum;
      }),

    concat: (left, right) => tf.concat([left, right], 1),
    mean: (xs) => tf.div(tf.addN(xs), xs.length),
    dropout: (x) => x,
    scope: (compute) => tf.tidy(compute),
  };
}

function along(direction: Direction, x: tf.Tensor, walk: (x: tf.Tensor) => tf.Tensor): tf.Tensor {
  return direction === 'forwards' ? walk(x) : tf.reverse(walk(tf.reverse(x, 0)), 0);
}

function attend(q: tf.Tensor, k: tf.Tensor, v: tf.Tensor, scorer: tf.Tensor): tf.Tensor {
  const clamp = (x: tf.Tensor): tf.Tensor => tf.clipByValue(x, -ADDITIVE_LIMIT, ADDITIVE_LIMIT);
  const pairs = tf.tanh(tf.add(tf.expandDims(clamp(q), 1), tf.expandDims(clamp(k), 0)));
  return tf.matMul(tf.softmax(tf.sum(tf.mul(pairs, scorer), 2)), v);
}

function lstm(gates: tf.Tensor, recurrent: tf.Tensor, peepholes: tf.Tensor): tf.Tensor {
  const peeps = tf.split(peepholes, 3);
  let hidden = tf.zeros([1, recurrent.shape[0] / 4]);
  let cell = hidden;
  const open = (sum: tf.Tensor, gate: number): tf.Tensor =>
    tf.sigmoid(tf.add(sum, tf.mul(peeps[gate], cell)));
  const outputs = Array.from({ length: gates.shape[0] }, (_, time) => {
    const step = tf.slice(gates, time, 1);
    const [input, forget, candidate, output] = tf.split(
      tf.add(step, tf.matMul(hidden, recurrent, false, true)),
      4,
      1,
    );
    cell = tf.add(tf.mul(open(forget, 1), cell), tf.mul(open(input, 0), tf.tanh(candidate)));
    hidden = tf.mul(open(output, 2), tf.tanh(cell));
    return hidden;
  });
  return tf.concat(outputs);
}
