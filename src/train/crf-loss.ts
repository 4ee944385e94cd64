import { Crf } from '../model/networks/crf.ts';
import { allowOnly, forbidBadEdges, pathOf } from '../text/tags.ts';
import { keptRows, sequenceLength, windowsOf } from '../text/windows.ts';
import type { Example } from './examples.ts';

/** Chosen on dev data. With less the old labels drift, and with more a new one is learnt less well. */
const ANCHOR_WEIGHT = 0.065;

/** For each example of a batch, the row of each of its tokens. */
export function tokenRows(examples: Example[]): number[][] {
  let firstRow = 0;
  return examples.map(({ tokens }) => {
    const rows: number[] = [];
    for (const window of windowsOf(tokens.length)) {
      const [start, end] = keptRows(window, firstRow);
      firstRow += sequenceLength(window);
      for (let row = start; row < end; row++) rows.push(row);
    }
    return rows;
  });
}

/** One example's scores (tokens, tags), out of its batch's emissions. */
export function scoresOf(
  { tokens }: Example,
  rows: number[],
  emissions: Float32Array,
  tags: number,
): Float32Array {
  const scores = new Float32Array(rows.length * tags);
  for (let i = 0; i < rows.length; i++)
    for (let tag = 0; tag < tags; tag++) scores[i * tags + tag] = emissions[rows[i] * tags + tag];
  forbidBadEdges(scores, tokens);
  return scores;
}

/** The examples' mean negative log-likelihood, and their anchors' pull. Forward–backward gives the gradients along with it. */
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
    const { spans, unknown, anchor } = examples[i];
    const path = pathOf(spans, rows.length);
    loss += unknown?.length
      ? crf.partialLoss(scores, allowOnly(scores, path, unknown), dScores, dTransitions)
      : crf.loss(scores, path, dScores, dTransitions);
    if (anchor) loss += anchorLoss(scores, anchor, tags, dScores);
    for (let token = 0; token < rows.length; token++)
      for (let tag = 0; tag < tags; tag++)
        dEmissions[rows[token] * tags + tag] = dScores[token * tags + tag] / examples.length;
  });
  for (let i = 0; i < dTransitions.length; i++) dTransitions[i] /= examples.length;
  return { loss: loss / examples.length, gradients: [dEmissions, dTransitions] };
}

/** Half the mean squared distance from the anchor at each token. Its gradient is added to `dScores`. */
function anchorLoss(scores: Float32Array, anchor: Float32Array, tags: number, dScores: Float32Array): number {
  const anchored = (anchor.length * tags) / scores.length;
  const weight = ANCHOR_WEIGHT / anchored;
  let loss = 0;
  anchor.forEach((target, i) => {
    if (target === -Infinity) return;
    const at = Math.floor(i / anchored) * tags + (i % anchored);
    dScores[at] += weight * (scores[at] - target);
    loss += (weight / 2) * (scores[at] - target) ** 2;
  });
  return loss;
}
