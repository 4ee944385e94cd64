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
export function crfLoss(
  emissions: Float32Array,
  transitions: Float32Array,
  examples: Example[],
): { loss: number; gradients: [dEmissions: Float32Array, dTransitions: Float32Array] } {
  const tags = Math.sqrt(transitions.length);
  const crf = new Crf(transitions, tags);
  const [dEmissions, dTransitions] = [
    new Float32Array(emissions.length),
    new Float32Array(transitions.length),
  ];
  let loss = 0;
  tokenRows(examples).forEach((rows, i) => {
    const scores = scoresOf(examples[i], rows, emissions, tags);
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
  for (const sums of [dEmissions, dTransitions])
    for (let i = 0; i < sums.length; i++) sums[i] /= examples.length;
  return { loss: loss / examples.length, gradients: [dEmissions, dTransitions] };
}
