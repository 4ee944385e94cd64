// Zhao, Cao, Huang, Meng and Zhang, "Dual Neural Network Fusion Model for Chinese Named Entity Recognition", 2021.
import type { Linear, Ops } from '../ops.ts';
import { linearSlots, slot, type Slot } from './shapes.ts';

export interface DfmSizes {
  /** The backbone's width. */
  features: number;
  /** LSTM units in each direction. */
  units: number;
  /** The width of the attention's queries and keys. */
  scores: number;
  values: number;
  filters: [number, number, number];
}

/** The paper's sizes. It gives none for the attention. */
export const DFM_SIZES: Omit<DfmSizes, 'features'> = {
  units: 128,
  scores: 32,
  values: 128,
  filters: [64, 128, 128],
};

export interface DfmWeights<T> {
  lstm: { input: Linear<T>; recurrent: T };
  attention: { qkv: Linear<T>; scorer: T };
  convolutions: Linear<T>[];
  emissions: Linear<T>;
}

const CONVOLUTIONS: { dilation: number; activation?: 'relu' }[] = [
  { dilation: 1 },
  { dilation: 1, activation: 'relu' },
  { dilation: 2, activation: 'relu' },
];

/** The dual-branch encoder: from a backbone's features to each token's score for each tag. */
export function dfm<T>(ops: Ops<T>, w: DfmWeights<T>, features: T): T {
  const x = ops.dropout(features); // (tokens, features)
  const sequence = ops.biLstm(ops.linear(x, w.lstm.input), w.lstm.recurrent); // (tokens, 256)
  const distant = ops.additiveAttention(ops.linear(sequence, w.attention.qkv), w.attention.scorer); // (tokens, 128)
  const near = CONVOLUTIONS.reduce(
    (h, { dilation, activation }, i) => ops.sumTaps(ops.linear(h, w.convolutions[i]), dilation, activation),
    x,
  ); // (tokens, 128)
  return ops.linear(ops.dropout(ops.concat(distant, near)), w.emissions); // (tokens, tags)
}

export function dfmSlots(
  { features, units, scores, values, filters }: DfmSizes,
  tags: number,
): DfmWeights<Slot> {
  return {
    lstm: { input: linearSlots(features, 8 * units), recurrent: slot(8 * units, units) },
    attention: { qkv: linearSlots(2 * units, 2 * scores + values), scorer: slot(scores) },
    convolutions: filters.map((count, i) => linearSlots(i ? filters[i - 1] : features, 3 * count)),
    emissions: linearSlots(values + filters[2], tags),
  };
}
