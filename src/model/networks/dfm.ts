// Zhao, Cao, Huang, Meng and Zhang, "Dual Neural Network Fusion Model for Chinese Named Entity Recognition", 2021.
import type { Linear, Ops } from '../ops.ts';
import { linearSlots, slot, type Slot } from './shapes.ts';

export interface DfmSizes {
  /** The width of the backbone, or of the embedding in its place. */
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

/** The paper's ablations each leave out a part. The attention goes with the LSTM that it reads. */
export interface DfmOptions {
  without?: 'lstm' | 'attention' | 'convolutions';
}

export interface DfmWeights<T> {
  lstm?: { input: Linear<T>; recurrent: T };
  attention?: { qkv: Linear<T>; scorer: T };
  convolutions?: Linear<T>[];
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
  const sequence = w.lstm && ops.lstm(ops.linear(x, w.lstm.input), w.lstm, ['forwards', 'backwards']); // (tokens, 256)
  const distant =
    sequence &&
    w.attention &&
    ops.additiveAttention(ops.linear(sequence, w.attention.qkv), w.attention.scorer); // (tokens, 128)
  const near = w.convolutions?.reduce(
    (h: T, layer, i) =>
      ops.sumTaps(ops.linear(h, layer), CONVOLUTIONS[i].dilation, CONVOLUTIONS[i].activation),
    x,
  ); // (tokens, 128)
  const branches: T[] = [distant ?? sequence, near].filter((branch) => branch !== undefined);
  const fused = branches.reduce((left, right) => ops.concat(left, right));
  return ops.linear(ops.dropout(fused), w.emissions); // (tokens, tags)
}

export function dfmSlots(
  { features, units, scores, values, filters }: DfmSizes,
  tags: number,
  { without }: DfmOptions = {},
): DfmWeights<Slot> {
  const lstm = { input: linearSlots(features, 8 * units), recurrent: slot(8 * units, units) };
  const attention = { qkv: linearSlots(2 * units, 2 * scores + values), scorer: slot(scores) };
  const convolutions = filters.map((count, i) => linearSlots(i ? filters[i - 1] : features, 3 * count));
  switch (without) {
    case 'lstm':
      return { convolutions, emissions: linearSlots(filters[2], tags) };
    case 'attention':
      return { lstm, convolutions, emissions: linearSlots(2 * units + filters[2], tags) };
    case 'convolutions':
      return { lstm, attention, emissions: linearSlots(values, tags) };
    default:
      return { lstm, attention, convolutions, emissions: linearSlots(values + filters[2], tags) };
  }
}
