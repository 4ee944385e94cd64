// A unit is a sequence.
import { attendBackward, loadKeys, throughClamp, weigh, weightsOfKey } from './additive-scores';
import { add, clear, mixRows, sequenceStart } from './vectors';

export function additiveAttention(
  from: usize,
  to: usize,
  out: usize,
  qkv: usize,
  scorer: usize,
  starts: usize,
  scores: usize,
  width: usize,
  limit: f32,
): void {
  const size: usize = 4 * scores;
  const stride: usize = 2 * size + 4 * width;
  for (let sequence = from; sequence < to; sequence++) {
    const start = sequenceStart(starts, sequence);
    const length = sequenceStart(starts, sequence + 1) - start;
    const rows = qkv + start * stride;
    const values = rows + 2 * size;
    loadKeys(rows + size, stride, length, size, limit);
    for (let query: usize = 0; query < length; query++) {
      const target = out + 4 * (start + query) * width;
      const weights = weigh(rows + query * stride, length, scorer, size, limit);
      mixRows(target, values, stride, length, weights, 4 * width);
      add(target, values + query * stride, 4 * width);
    }
  }
}

/** `dScorers` gets a row for each sequence, which the host adds up. */
export function additiveAttentionBackward(
  from: usize,
  to: usize,
  dQkv: usize,
  dScorers: usize,
  dOut: usize,
  qkv: usize,
  scorer: usize,
  starts: usize,
  scores: usize,
  width: usize,
  limit: f32,
): void {
  const size: usize = 4 * scores;
  const stride: usize = 2 * size + 4 * width;
  for (let sequence = from; sequence < to; sequence++) {
    const start = sequenceStart(starts, sequence);
    const length = sequenceStart(starts, sequence + 1) - start;
    const rows = qkv + start * stride;
    const dRows = dQkv + start * stride;
    const dOuts = dOut + 4 * start * width;
    const dScorer = dScorers + sequence * size;
    loadKeys(rows + size, stride, length, size, limit);
    clear(dRows, length * stride);
    clear(dScorer, size);

    for (let query: usize = 0; query < length; query++) {
      const row = query * stride;
      attendBackward(
        dRows + row,
        dRows + size,
        dScorer,
        dOuts + 4 * query * width,
        rows + row,
        query,
        rows + 2 * size,
        stride,
        length,
        width,
        scorer,
        size,
        limit,
      );
    }

    for (let token: usize = 0; token < length; token++) {
      const dRow = dRows + token * stride;
      mixRows(dRow + 2 * size, dOuts, 4 * width, length, weightsOfKey(token, length), 4 * width);
      add(dRow + 2 * size, dOuts + 4 * token * width, 4 * width);
      throughClamp(dRow + size, rows + token * stride + size, size, limit);
    }
  }
}
