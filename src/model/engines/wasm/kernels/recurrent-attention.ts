// A unit is a sequence.
import { attendBackward, loadKeys, throughClamp, weigh, weightsOfKey } from './additive-scores';
import { add, clear, copy, dotRows, mixRows, sequenceStart } from './vectors';

/** Also keeps the `earlier` outputs and the `queries` made of them, for the backward pass. */
export function recurrentAttention(
  from: usize,
  to: usize,
  out: usize,
  earlier: usize,
  queries: usize,
  kv: usize,
  queryWeights: usize,
  scorer: usize,
  starts: usize,
  scores: usize,
  width: usize,
  backwards: bool,
  limit: f32,
): void {
  const size: usize = 4 * scores;
  const bytes: usize = 4 * width;
  for (let sequence = from; sequence < to; sequence++) {
    const start = sequenceStart(starts, sequence);
    const length = sequenceStart(starts, sequence + 1) - start;
    const keys = kv + start * (size + bytes);
    loadKeys(keys, size + bytes, length, size, limit);
    for (let time: usize = 0; time < length; time++) {
      const token = start + (backwards ? length - 1 - time : time);
      const last = earlier + token * bytes;
      if (time) copy(last, out + (backwards ? token + 1 : token - 1) * bytes, bytes);
      else clear(last, bytes);
      dotRows<f32>(queries + token * size, queryWeights, bytes, scores, last, bytes);
      const weights = weigh(queries + token * size, length, scorer, size, limit);
      mixRows(out + token * bytes, keys + size, size + bytes, length, weights, bytes);
    }
  }
}

/** `dScorers` gets a row for each sequence. `dMixes` is working room: `dOut` plus what the later step passes back. */
export function recurrentAttentionBackward(
  from: usize,
  to: usize,
  dKv: usize,
  dQueries: usize,
  dScorers: usize,
  dMixes: usize,
  dOut: usize,
  queries: usize,
  kv: usize,
  queryWeights: usize,
  scorer: usize,
  starts: usize,
  scores: usize,
  width: usize,
  backwards: bool,
  limit: f32,
): void {
  const size: usize = 4 * scores;
  const bytes: usize = 4 * width;
  const stride = size + bytes;
  for (let sequence = from; sequence < to; sequence++) {
    const start = sequenceStart(starts, sequence);
    const length = sequenceStart(starts, sequence + 1) - start;
    const keys = kv + start * stride;
    const dKeys = dKv + start * stride;
    const dScorer = dScorers + sequence * size;
    loadKeys(keys, stride, length, size, limit);
    clear(dKeys, length * stride);
    clear(dScorer, size);

    for (let undone: usize = 0; undone < length; undone++) {
      const index = backwards ? undone : length - 1 - undone;
      const token = start + index;
      const dMix = dMixes + token * bytes;
      const later = backwards ? token - 1 : token + 1;
      mixRows(dMix, queryWeights, bytes, undone ? scores : 0, dQueries + later * size, bytes);
      add(dMix, dOut + token * bytes, bytes);
      attendBackward(
        dQueries + token * size,
        dKeys,
        dScorer,
        dMix,
        queries + token * size,
        index,
        keys + size,
        stride,
        length,
        width,
        scorer,
        size,
        limit,
      );
    }

    for (let key: usize = 0; key < length; key++) {
      mixRows(
        dKeys + key * stride + size,
        dMixes + start * bytes,
        bytes,
        length,
        weightsOfKey(key, length),
        bytes,
      );
      throughClamp(dKeys + key * stride, keys + key * stride, size, limit);
    }
  }
}
