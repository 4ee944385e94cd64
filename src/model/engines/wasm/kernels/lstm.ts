// A unit is one direction of one sequence. A "step" numbers a token's direction: 2 × token, plus 1 if backwards.
import { mulAdd, sigmoid, tanh, throughSigmoid, throughTanh } from './math';
import { roundRow } from './rounding';
import { scratch } from './scratch';
import { add, clear, copy, dotRows, sequenceStart } from './vectors';

function lengthOf(starts: usize, unit: usize): usize {
  return sequenceStart(starts, unit / 2 + 1) - sequenceStart(starts, unit / 2);
}

function stepAt(starts: usize, unit: usize, time: usize): usize {
  if (unit & 1) return 2 * (sequenceStart(starts, unit / 2 + 1) - 1 - time) + 1;
  return 2 * (sequenceStart(starts, unit / 2) + time);
}

/** `out = matrix · x`, for an f32 matrix or, if it has `scales`, an int8 one. `stride` counts weights. */
function recur(
  out: usize,
  matrix: usize,
  scales: usize,
  stride: usize,
  rows: usize,
  x: usize,
  depth: usize,
): void {
  if (!scales) return dotRows<f32>(out, matrix, 4 * stride, rows, x, 4 * depth);
  const rounded = scratch(1);
  const xScale = scratch(2);
  roundRow(rounded, xScale, x, depth, 8191);
  dotRows<i8>(out, matrix, stride, rows, rounded, 2 * ((depth + 7) & ~7));
  for (let i: usize = 0; i < 4 * rows; i += 16) {
    const scale = f32x4.mul(v128.load32_splat(xScale), v128.load(scales + i));
    v128.store(out + i, f32x4.mul(f32x4.convert_i32x4_s(v128.load(out + i)), scale));
  }
}

/** Also keeps the `opened` gates and the `cells`, for the backward pass. */
export function lstm(
  from: usize,
  to: usize,
  out: usize,
  opened: usize,
  cells: usize,
  gates: usize,
  recurrent: usize,
  scales: usize,
  starts: usize,
  units: usize,
): void {
  const size: usize = 4 * units;
  const zeros = scratch(0);
  clear(zeros, size);
  for (let unit = from; unit < to; unit++) {
    const weights = recurrent + (unit & 1) * 4 * units * (scales ? units : size);
    const weightScales = scales ? scales + (unit & 1) * 4 * size : 0;
    let lastHidden = zeros;
    let lastCell = zeros;
    for (let time: usize = 0; time < lengthOf(starts, unit); time++) {
      const state = stepAt(starts, unit, time) * size;
      const gate = opened + 4 * state;
      recur(gate, weights, weightScales, units, 4 * units, lastHidden, units);
      add(gate, gates + 4 * state, 4 * size);
      for (let i: usize = 0; i < size; i += 16) {
        const input = sigmoid(v128.load(gate + i));
        const forget = sigmoid(v128.load(gate + size + i));
        const candidate = tanh(v128.load(gate + 2 * size + i));
        const output = sigmoid(v128.load(gate + 3 * size + i));
        const cell = mulAdd(forget, v128.load(lastCell + i), f32x4.mul(input, candidate));
        storeGates(gate + i, size, input, forget, candidate, output);
        v128.store(cells + state + i, cell);
        v128.store(out + state + i, f32x4.mul(output, tanh(cell)));
      }
      lastHidden = out + state;
      lastCell = cells + state;
    }
  }
}

/** Also fills `earlier` with the hidden state that each step read, from which the weights' gradient follows. */
export function lstmBackward(
  from: usize,
  to: usize,
  dGates: usize,
  earlier: usize,
  dOut: usize,
  out: usize,
  opened: usize,
  cells: usize,
  recurrentTransposed: usize,
  scales: usize,
  starts: usize,
  units: usize,
): void {
  const size: usize = 4 * units;
  const zeros = scratch(0);
  const dLaterHidden = zeros + size;
  const dLaterCell = zeros + 2 * size;
  for (let unit = from; unit < to; unit++) {
    const weights = recurrentTransposed + (unit & 1) * 4 * (scales ? units : size);
    clear(zeros, 3 * size);
    for (let time = lengthOf(starts, unit); time-- > 0;) {
      const state = stepAt(starts, unit, time) * size;
      const before = stepAt(starts, unit, time - 1) * size;
      const lastCell = time ? cells + before : zeros;
      const gate = opened + 4 * state;
      copy(earlier + state, time ? out + before : zeros, size);
      for (let i: usize = 0; i < size; i += 16) {
        const input = v128.load(gate + i);
        const forget = v128.load(gate + size + i);
        const candidate = v128.load(gate + 2 * size + i);
        const output = v128.load(gate + 3 * size + i);
        const squashed = tanh(v128.load(cells + state + i));
        const dHidden = f32x4.add(v128.load(dOut + state + i), v128.load(dLaterHidden + i));
        const dCell = f32x4.add(throughTanh(f32x4.mul(dHidden, output), squashed), v128.load(dLaterCell + i));
        v128.store(dLaterCell + i, f32x4.mul(dCell, forget));
        storeGates(
          dGates + 4 * state + i,
          size,
          throughSigmoid(f32x4.mul(dCell, candidate), input),
          throughSigmoid(f32x4.mul(dCell, v128.load(lastCell + i)), forget),
          throughTanh(f32x4.mul(dCell, input), candidate),
          throughSigmoid(f32x4.mul(dHidden, squashed), output),
        );
      }
      recur(dLaterHidden, weights, scales, 8 * units, units, dGates + 4 * state, 4 * units);
    }
  }
}

function storeGates(at: usize, size: usize, input: v128, forget: v128, candidate: v128, output: v128): void {
  v128.store(at, input);
  v128.store(at + size, forget);
  v128.store(at + 2 * size, candidate);
  v128.store(at + 3 * size, output);
}
