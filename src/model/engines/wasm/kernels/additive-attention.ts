// A unit is a sequence. tanh(q + k) is found from e^2q · e^2k, so the loop over pairs needs no exponential.
import { clamp, exp, mulAdd, splat, sumLanes, tanhOfExp, throughTanh } from './math';
import { scratch } from './scratch';
import { add, addAt, clear, dotRows, mixRows, sequenceStart, softmax } from './vectors';

/** Each token's e^2q and then e^2k, both of `size` bytes. */
function exponentials(rows: usize, stride: usize, length: usize, size: usize, limit: f32): usize {
  const out = scratch(0);
  for (let token: usize = 0; token < length; token++) {
    for (let i: usize = 0; i < 2 * size; i += 16) {
      const x = clamp(v128.load(rows + token * stride + i), limit);
      v128.store(out + 2 * token * size + i, exp(f32x4.add(x, x)));
    }
  }
  return out;
}

function pair(powers: usize, query: usize, key: usize, size: usize, i: usize): v128 {
  return tanhOfExp(
    f32x4.mul(v128.load(powers + 2 * query * size + i), v128.load(powers + (2 * key + 1) * size + i)),
  );
}

/** How much `query` attends to each token. */
function weigh(powers: usize, query: usize, length: usize, scorer: usize, size: usize): usize {
  const weights = scratch(1);
  for (let key: usize = 0; key < length; key++) {
    let score = splat(0);
    for (let i: usize = 0; i < size; i += 16)
      score = mulAdd(pair(powers, query, key, size, i), v128.load(scorer + i), score);
    store<f32>(weights + 4 * key, sumLanes(score));
  }
  softmax(weights, length, 1);
  return weights;
}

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
    const powers = exponentials(qkv + start * stride, stride, length, size, limit);
    const values = qkv + start * stride + 2 * size;
    for (let query: usize = 0; query < length; query++) {
      const target = out + 4 * (start + query) * width;
      mixRows(target, values, stride, length, weigh(powers, query, length, scorer, size), 4 * width);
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
  const dWeights = scratch(2);
  const weightsByKey = scratch(3);
  for (let sequence = from; sequence < to; sequence++) {
    const start = sequenceStart(starts, sequence);
    const length = sequenceStart(starts, sequence + 1) - start;
    const rows = qkv + start * stride;
    const dRows = dQkv + start * stride;
    const dOuts = dOut + 4 * start * width;
    const dScorer = dScorers + sequence * size;
    const powers = exponentials(rows, stride, length, size, limit);
    clear(dRows, length * stride);
    clear(dScorer, size);

    for (let query: usize = 0; query < length; query++) {
      const weights = weigh(powers, query, length, scorer, size);
      dotRows<f32>(dWeights, rows + 2 * size, stride, length, dOuts + 4 * query * width, 4 * width);
      let expected: f32 = 0;
      for (let i: usize = 0; i < 4 * length; i += 4)
        expected += load<f32>(weights + i) * load<f32>(dWeights + i);
      for (let key: usize = 0; key < length; key++) {
        const weight = load<f32>(weights + 4 * key);
        const dScore = splat(weight * (load<f32>(dWeights + 4 * key) - expected));
        store<f32>(weightsByKey + 4 * (key * length + query), weight);
        for (let i: usize = 0; i < size; i += 16) {
          const squashed = pair(powers, query, key, size, i);
          const dSum = throughTanh(f32x4.mul(dScore, v128.load(scorer + i)), squashed);
          addAt(dRows + query * stride + i, dSum);
          addAt(dRows + key * stride + size + i, dSum);
          addAt(dScorer + i, f32x4.mul(dScore, squashed));
        }
      }
    }

    for (let token: usize = 0; token < length; token++) {
      const dRow = dRows + token * stride;
      mixRows(dRow + 2 * size, dOuts, 4 * width, length, weightsByKey + 4 * token * length, 4 * width);
      add(dRow + 2 * size, dOuts + 4 * token * width, 4 * width);
      for (let i: usize = 0; i < 2 * size; i += 16) {
        const unclamped = f32x4.le(f32x4.abs(v128.load(rows + token * stride + i)), splat(limit));
        v128.store(dRow + i, v128.and(v128.load(dRow + i), unclamped));
      }
    }
  }
}
