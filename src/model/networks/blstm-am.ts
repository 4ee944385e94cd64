// Yin, Luo, Wu and Pan, "Chinese Named Entity Recognition with Character-Level BLSTM and Soft Attention Model", 2020.
import type { Direction, Linear, Lstm, Ops, RecurrentAttention } from '../ops.ts';
import { linearSlots, slot, type Slot } from './shapes.ts';

export interface BlstmAmSizes {
  /** The embedding's width. */
  features: number;
  /** LSTM units in each direction. */
  units: number;
  /** The width of the attention's queries and keys. */
  scores: number;
}

/** The paper gives none. */
export const BLSTM_AM_SIZES: Omit<BlstmAmSizes, 'features'> = { units: 128, scores: 32 };

export interface BlstmAmOptions {
  directions: 1 | 2;
  attention: boolean;
}

export interface BlstmAmWeights<T> {
  /** Forwards, and then perhaps backwards. */
  directions: {
    lstm: Lstm<T> & { input: Linear<T> };
    attention?: RecurrentAttention<T> & { keys: Linear<T> };
  }[];
  emissions: Linear<T>;
}

/** From the characters' embeddings to each one's score for each tag. */
export function blstmAm<T>(ops: Ops<T>, w: BlstmAmWeights<T>, embedded: T): T {
  const x = ops.dropout(embedded); // (tokens, features)
  const sides = w.directions.map(({ lstm, attention }, i) => {
    const direction: Direction = i ? 'backwards' : 'forwards';
    const h = ops.lstm(ops.linear(x, lstm.input), lstm, [direction]); // (tokens, 128)
    if (!attention) return h;
    const a = ops.recurrentAttention(ops.concat(ops.linear(h, attention.keys), h), attention, direction); // (tokens, 128)
    // The paper passes on `a` alone, but nothing tells it which character it is at.
    return ops.concat(h, a);
  });
  return ops.linear(ops.dropout(sides.reduce((left, right) => ops.concat(left, right))), w.emissions); // (tokens, tags)
}

export function blstmAmSlots(
  { features, units, scores }: BlstmAmSizes,
  tags: number,
  options: BlstmAmOptions,
): BlstmAmWeights<Slot> {
  const lstm = {
    input: linearSlots(features, 4 * units),
    recurrent: slot(4 * units, units),
    peepholes: slot(3 * units),
  };
  const attention = { keys: linearSlots(units, scores), query: slot(scores, units), scorer: slot(scores) };
  return {
    directions: Array.from({ length: options.directions }, () =>
      options.attention ? { lstm, attention } : { lstm },
    ),
    emissions: linearSlots(options.directions * (options.attention ? 2 : 1) * units, tags),
  };
}
