import * as tf from '../model/engines/tfjs/tf.ts';
import { Crf } from '../model/networks/crf.ts';
import { allowOnly, forbidBadEdges, pathOf } from '../text/tags.ts';
import { keptRows, sequenceLength, windowsOf } from '../text/windows.ts';
import type { Example } from './examples.ts';

/** For each example of a batch, the row of each of its tokens. */
export function tokenRows(examples: Example[]): number[][] {
  let firstRow = 0;
  return examples.map(({ tokens }) =>
    windowsOf(tokens.length).flatMap((window) => {
      const [start, end] = keptRows(window, firstRow);
      firstRow += sequenceLength(window);
      return Array.from({ length: end - start }, (_, i) => start + i);
    }),
  );
}

/** One example's scores (tokens, tags), out of its batch's emissions. */
export function scoresOf(
  { tokens }: Example,
  rows: number[],
  emissions: Float32Array,
  tags: number,
): Float32Array {
  const scores = new Float32Array(rows.length * tags);
  rows.forEach((row, i) => scores.set(emissions.subarray(row * tags, (row + 1) * tags), i * tags));
  forbidBadEdges(scores, tokens);
  return scores;
}

/** The examples' mean negative log-likelihood. Forward–backward gives the gradients along with it. */
export function crfLoss(emissions: tf.Tensor, transitions: tf.Tensor, examples: Example[]): tf.Tensor {
  return tf.customGrad(() => {
    const [tags] = transitions.shape;
    const crf = new Crf(transitions.dataSync<'float32'>(), tags);
    const values = emissions.dataSync<'float32'>();
    const [dEmissions, dTransitions] = [new Float32Array(emissions.size), new Float32Array(transitions.size)];
    let loss = 0;
    tokenRows(examples).forEach((rows, i) => {
      const scores = scoresOf(examples[i], rows, values, tags);
      const dScores = new Float32Array(scores.length);
      const { spans, unknown } = examples[i];
      const path = pathOf(spans, rows.length);
      loss += unknown?.length
        ? crf.partialLoss(scores, allowOnly(scores, path, unknown), dScores, dTransitions)
        : crf.loss(scores, path, dScores, dTransitions);
      rows.forEach((row, token) =>
        dEmissions.set(dScores.subarray(token * tags, (token + 1) * tags), row * tags),
      );
    });
    return {
      value: tf.scalar(loss / examples.length),
      gradFunc: (dLoss: tf.Tensor) =>
        [tf.tensor(dEmissions, emissions.shape), tf.tensor(dTransitions, transitions.shape)].map((gradient) =>
          tf.mul(gradient, tf.div(dLoss, examples.length)),
        ),
    };
  })(emissions, transitions);
}
