// The shifted sum that finishes a convolution. A unit is a sequence.
import { splat } from './math';
import { sequenceStart } from './vectors';

export function sumTaps(
  from: usize,
  to: usize,
  out: usize,
  taps: usize,
  starts: usize,
  width: usize,
  dilation: usize,
  relu: bool,
): void {
  const size: usize = 4 * width;
  for (let sequence = from; sequence < to; sequence++) {
    const start = sequenceStart(starts, sequence);
    const end = sequenceStart(starts, sequence + 1);
    for (let token = start; token < end; token++) {
      for (let i: usize = 0; i < size; i += 16) {
        let sum = v128.load(taps + (3 * token + 1) * size + i);
        if (token >= start + dilation)
          sum = f32x4.add(sum, v128.load(taps + 3 * (token - dilation) * size + i));
        if (token + dilation < end)
          sum = f32x4.add(sum, v128.load(taps + (3 * (token + dilation) + 2) * size + i));
        v128.store(out + token * size + i, relu ? f32x4.pmax(sum, splat(0)) : sum);
      }
    }
  }
}

export function sumTapsBackward(
  from: usize,
  to: usize,
  dTaps: usize,
  dOut: usize,
  out: usize,
  starts: usize,
  width: usize,
  dilation: usize,
  relu: bool,
): void {
  const size: usize = 4 * width;
  for (let sequence = from; sequence < to; sequence++) {
    const start = sequenceStart(starts, sequence);
    const end = sequenceStart(starts, sequence + 1);
    for (let third: usize = 3 * start; third < 3 * end; third++) {
      // Below zero this wraps around, and so fails the test against `end`.
      const reader = third / 3 + dilation - (third % 3) * dilation;
      for (let i: usize = 0; i < size; i += 16) {
        let gradient = splat(0);
        if (reader >= start && reader < end) {
          gradient = v128.load(dOut + reader * size + i);
          if (relu) gradient = v128.and(gradient, f32x4.gt(v128.load(out + reader * size + i), splat(0)));
        }
        v128.store(dTaps + third * size + i, gradient);
      }
    }
  }
}
