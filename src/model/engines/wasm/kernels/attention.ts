import { scratch } from './scratch';
import { copy, dotRows, mixRows, sequenceStart, softmax } from './vectors';

/** A unit is one head of one sequence. */
export function attention(
  from: usize,
  to: usize,
  out: usize,
  qkv: usize,
  starts: usize,
  width: usize,
  heads: usize,
): void {
  const size: usize = (4 * width) / heads;
  const scale: f32 = 1 / sqrt(<f32>(width / heads));
  const keys = scratch(0);
  const values = scratch(1);
  const weights = scratch(2);

  for (let unit = from; unit < to; unit++) {
    const start = sequenceStart(starts, unit / heads);
    const length = sequenceStart(starts, unit / heads + 1) - start;
    const head = (unit % heads) * size;
    const queries = qkv + start * 12 * width + head;
    // Side by side they stay in the first cache; at the stride of `qkv` they would evict each other.
    for (let i: usize = 0; i < length; i++) {
      copy(keys + i * size, queries + (12 * i + 4) * width, size);
      copy(values + i * size, queries + (12 * i + 8) * width, size);
    }
    for (let i: usize = 0; i < length; i++) {
      dotRows<f32>(weights, keys, size, length, queries + 12 * i * width, size);
      softmax(weights, length, scale);
      mixRows(out + 4 * (start + i) * width + head, values, size, length, weights, size);
    }
  }
}
