// What both additive attentions share: one query against a sequence's keys. tanh(q + k) is found from e^2q · e^2k, so
// the loop over pairs needs no exponential. `size` is the bytes of a query or a key.
import { clamp, exp, mulAdd, splat, sumLanes, tanhOfExp, throughTanh } from './math';
import { scratch } from './scratch';
import { addAt, dotRows, softmax } from './vectors';

/** Room for the e^2k of the longest sequence. The query's e^2q follows. */
const KEYS_BYTES: usize = 1 << 17;

function exponentiate(out: usize, x: usize, size: usize, limit: f32): void {
  for (let i: usize = 0; i < size; i += 16) {
    const clamped = clamp(v128.load(x + i), limit);
    v128.store(out + i, exp(f32x4.add(clamped, clamped)));
  }
}

/** Sets the keys for the calls that follow. */
export function loadKeys(keys: usize, stride: usize, length: usize, size: usize, limit: f32): void {
  for (let key: usize = 0; key < length; key++)
    exponentiate(scratch(0) + key * size, keys + key * stride, size, limit);
}

function pair(queryPowers: usize, keyPowers: usize): v128 {
  return tanhOfExp(f32x4.mul(v128.load(queryPowers), v128.load(keyPowers)));
}

/** How much `query` attends to each key. */
export function weigh(query: usize, length: usize, scorer: usize, size: usize, limit: f32): usize {
  const powers = scratch(0) + KEYS_BYTES;
  const weights = scratch(1);
  exponentiate(powers, query, size, limit);
  for (let key: usize = 0, at = scratch(0); key < length; key++, at += size) {
    let score = splat(0);
    for (let i: usize = 0; i < size; i += 16)
      score = mulAdd(pair(powers + i, at + i), v128.load(scorer + i), score);
    store<f32>(weights + 4 * key, sumLanes(score));
  }
  softmax(weights, length, 1);
  return weights;
}

/** The weight that each query gave `key`, as `attendBackward` kept them. */
export function weightsOfKey(key: usize, length: usize): usize {
  return scratch(3) + 4 * key * length;
}

/**
 * Takes `dMix`, the gradient of the mix of values that token `index` made with `query`, back through its scores.
 * It sets `dQuery`, and adds to `dScorer` and to `dKeys`, which has the `stride` of `values`.
 */
export function attendBackward(
  dQuery: usize,
  dKeys: usize,
  dScorer: usize,
  dMix: usize,
  query: usize,
  index: usize,
  values: usize,
  stride: usize,
  length: usize,
  width: usize,
  scorer: usize,
  size: usize,
  limit: f32,
): void {
  const weights = weigh(query, length, scorer, size, limit);
  const dScores = scratch(2);
  dotRows<f32>(dScores, values, stride, length, dMix, 4 * width);
  let expected: f32 = 0;
  for (let i: usize = 0; i < 4 * length; i += 4) expected += load<f32>(weights + i) * load<f32>(dScores + i);
  for (let key: usize = 0; key < length; key++) {
    const weight = load<f32>(weights + 4 * key);
    store<f32>(dScores + 4 * key, weight * (load<f32>(dScores + 4 * key) - expected));
    store<f32>(weightsOfKey(key, length) + 4 * index, weight);
  }
  for (let i: usize = 0; i < size; i += 16) {
    const powers = scratch(0) + KEYS_BYTES + i;
    const scorerPart = v128.load(scorer + i);
    let dQueryPart = splat(0);
    let dScorerPart = splat(0);
    for (let key: usize = 0, at = scratch(0) + i; key < length; key++, at += size) {
      const dScore = v128.load32_splat(dScores + 4 * key);
      const squashed = pair(powers, at);
      const dSum = throughTanh(f32x4.mul(dScore, scorerPart), squashed);
      addAt(dKeys + key * stride + i, dSum);
      dQueryPart = f32x4.add(dQueryPart, dSum);
      dScorerPart = mulAdd(dScore, squashed, dScorerPart);
    }
    v128.store(dQuery + i, dQueryPart);
    addAt(dScorer + i, dScorerPart);
  }
  throughClamp(dQuery, query, size, limit);
}

export function throughClamp(gradient: usize, x: usize, size: usize, limit: f32): void {
  for (let i: usize = 0; i < size; i += 16) {
    const unclamped = f32x4.le(f32x4.abs(v128.load(x + i)), splat(limit));
    v128.store(gradient + i, v128.and(v128.load(gradient + i), unclamped));
  }
}
