// A unit is one direction of a group of sequences, which share each pass over the weights. `spans` has each sequence's
// start and length, the longest first, and empty ones fill the last group. There are `ways` directions, and
// `firstWay` is 1 if the only one is backwards.
import { matmulBytes, roundToBytes } from './byte-matmul';
import { mulAdd, sigmoid, tanh, throughSigmoid, throughTanh } from './math';
import { BLOCK_COLUMNS, matmulFloat, matmulInt8 } from './matmul';
import { BLOCK, PANEL_BLOCK_BYTES, PANEL_ROWS } from './panels';
import { roundTo16 } from './rounding';
import { scratch } from './scratch';
import { add, addAt, clear, copy } from './vectors';

/** The rows of a matmul's tile. */
const GROUP: usize = 4;
/** Room for a group's gates. The matmul has the first two working areas. */
const BUFFER_BYTES: usize = 1 << 15;

function buffer(index: usize): usize {
  return scratch(2) + index * BUFFER_BYTES;
}

function lengthOf(spans: usize, sequence: usize): usize {
  return load<u32>(spans + 8 * sequence, 4);
}

/** How many of the group from `first` on are longer than `time`. */
function runningAt(spans: usize, first: usize, time: usize): usize {
  let count: usize = 0;
  while (count < GROUP && lengthOf(spans, first + count) > time) count++;
  return count;
}

function tokenAt(spans: usize, sequence: usize, time: usize, backwards: usize): usize {
  return <usize>load<u32>(spans + 8 * sequence) + (backwards ? lengthOf(spans, sequence) - 1 - time : time);
}

/** `out = x · matrixᵀ` for one direction's part of `matrices`, which are f32 or, if they have `scales`, int8, and with `limits` in panels. */
function recur(
  out: usize,
  x: usize,
  rows: usize,
  matrices: usize,
  scales: usize,
  limits: usize,
  wide: bool,
  way: usize,
  columns: usize,
  depth: usize,
): void {
  const blocks = (columns + BLOCK_COLUMNS - 1) / BLOCK_COLUMNS;
  const skipped = way * columns;
  if (!scales)
    return matmulFloat(0, blocks, out, x, matrices + 4 * skipped * depth, 0, rows, columns, depth, false);
  const rounded = scratch(3);
  const xScales = rounded + BUFFER_BYTES;
  if (limits) {
    const panels = matrices + (skipped / PANEL_ROWS) * (depth / BLOCK) * PANEL_BLOCK_BYTES;
    roundToBytes(0, rows, rounded, xScales, x, limits, depth);
    return matmulBytes(
      0,
      blocks,
      out,
      rounded,
      xScales,
      panels,
      scales + 4 * skipped,
      0,
      rows,
      columns,
      depth,
      false,
      wide,
    );
  }
  roundTo16(0, rows, rounded, xScales, x, depth, 8191);
  matmulInt8(
    0,
    blocks,
    out,
    rounded,
    xScales,
    matrices + skipped * depth,
    scales + 4 * skipped,
    0,
    rows,
    columns,
    depth,
    false,
  );
}

/** Also keeps the `earlier` outputs, the `opened` gates and the `cells`, for the backward pass. */
export function lstm(
  from: usize,
  to: usize,
  out: usize,
  earlier: usize,
  opened: usize,
  cells: usize,
  gates: usize,
  recurrent: usize,
  scales: usize,
  limits: usize,
  wide: bool,
  peepholes: usize,
  spans: usize,
  units: usize,
  ways: usize,
  firstWay: usize,
): void {
  const size: usize = 4 * units;
  const lastHiddens = buffer(0);
  const lastCells = buffer(1);
  const sums = buffer(2);
  for (let unit = from; unit < to; unit++) {
    const first = (unit / ways) * GROUP;
    const way = unit % ways;
    const peephole = peepholes + 3 * way * size;
    clear(lastHiddens, GROUP * size);
    clear(lastCells, GROUP * size);
    for (let time: usize = 0; time < lengthOf(spans, first); time++) {
      const running = runningAt(spans, first, time);
      recur(sums, lastHiddens, running, recurrent, scales, limits, wide, way, 4 * units, units);
      for (let member: usize = 0; member < running; member++) {
        const state = (ways * tokenAt(spans, first + member, time, way + firstWay) + way) * size;
        const hidden = lastHiddens + member * size;
        const cell = lastCells + member * size;
        const sum = sums + 4 * member * size;
        const gate = opened + 4 * state;
        copy(earlier + state, hidden, size);
        add(sum, gates + 4 * state, 4 * size);
        // Short loops with no chain of exponentials in them, so that the processor overlaps their turns.
        openGate(gate, sum, peephole, cell, size);
        openGate(gate + size, sum + size, peephole + size, cell, size);
        for (let i: usize = 0; i < size; i += 16) {
          const candidate = tanh(v128.load(sum + 2 * size + i));
          const kept = f32x4.mul(v128.load(gate + size + i), v128.load(cell + i));
          v128.store(gate + 2 * size + i, candidate);
          v128.store(cell + i, mulAdd(v128.load(gate + i), candidate, kept));
        }
        openGate(gate + 3 * size, sum + 3 * size, peephole + 2 * size, cell, size);
        for (let i: usize = 0; i < size; i += 16)
          v128.store(hidden + i, f32x4.mul(v128.load(gate + 3 * size + i), tanh(v128.load(cell + i))));
        copy(cells + state, cell, size);
        copy(out + state, hidden, size);
      }
    }
  }
}

function openGate(gate: usize, sum: usize, peephole: usize, cell: usize, size: usize): void {
  for (let i: usize = 0; i < size; i += 16)
    v128.store(gate + i, sigmoid(mulAdd(v128.load(peephole + i), v128.load(cell + i), v128.load(sum + i))));
}

/** `dPeepholes` gets a row for each group, which the host adds up. Each direction of `transposed` is (units, 4 × units). */
export function lstmBackward(
  from: usize,
  to: usize,
  dGates: usize,
  dPeepholes: usize,
  dOut: usize,
  opened: usize,
  cells: usize,
  transposed: usize,
  scales: usize,
  limits: usize,
  wide: bool,
  peepholes: usize,
  spans: usize,
  units: usize,
  ways: usize,
  firstWay: usize,
): void {
  const size: usize = 4 * units;
  const dLaterHiddens = buffer(0);
  const dLaterCells = buffer(1);
  const dSums = buffer(2);
  const zeros = buffer(3);
  clear(zeros, size);
  for (let unit = from; unit < to; unit++) {
    const first = (unit / ways) * GROUP;
    const way = unit % ways;
    const peephole = peepholes + 3 * way * size;
    const dPeephole = dPeepholes + 3 * unit * size;
    clear(dLaterHiddens, GROUP * size);
    clear(dLaterCells, GROUP * size);
    clear(dPeephole, 3 * size);
    for (let time = lengthOf(spans, first); time-- > 0;) {
      const running = runningAt(spans, first, time);
      for (let member: usize = 0; member < running; member++) {
        const state = (ways * tokenAt(spans, first + member, time, way + firstWay) + way) * size;
        const before = (ways * tokenAt(spans, first + member, time - 1, way + firstWay) + way) * size;
        const lastCells = time ? cells + before : zeros;
        const gate = opened + 4 * state;
        const dSum = dSums + 4 * member * size;
        const dLaterCell = dLaterCells + member * size;
        const dLaterHidden = dLaterHiddens + member * size;
        for (let i: usize = 0; i < size; i += 16) {
          const output = v128.load(gate + 3 * size + i);
          const cell = v128.load(cells + state + i);
          const squashed = tanh(cell);
          const dHidden = f32x4.add(v128.load(dOut + state + i), v128.load(dLaterHidden + i));
          const dOutput = throughSigmoid(f32x4.mul(dHidden, squashed), output);
          const dThroughOutput = throughTanh(f32x4.mul(dHidden, output), squashed);
          v128.store(dSum + 3 * size + i, dOutput);
          addAt(dPeephole + 2 * size + i, f32x4.mul(dOutput, cell));
          addAt(dLaterCell + i, mulAdd(dOutput, v128.load(peephole + 2 * size + i), dThroughOutput));
        }
        for (let i: usize = 0; i < size; i += 16) {
          const input = v128.load(gate + i);
          const forget = v128.load(gate + size + i);
          const candidate = v128.load(gate + 2 * size + i);
          const lastCell = v128.load(lastCells + i);
          const dCell = v128.load(dLaterCell + i);
          const dInput = throughSigmoid(f32x4.mul(dCell, candidate), input);
          const dForget = throughSigmoid(f32x4.mul(dCell, lastCell), forget);
          v128.store(dSum + i, dInput);
          v128.store(dSum + size + i, dForget);
          v128.store(dSum + 2 * size + i, throughTanh(f32x4.mul(dCell, input), candidate));
          addAt(dPeephole + i, f32x4.mul(dInput, lastCell));
          addAt(dPeephole + size + i, f32x4.mul(dForget, lastCell));
          const dPeeped = mulAdd(
            dInput,
            v128.load(peephole + i),
            f32x4.mul(dForget, v128.load(peephole + size + i)),
          );
          v128.store(dLaterCell + i, mulAdd(dCell, forget, dPeeped));
        }
        copy(dGates + 4 * state, dSum, 4 * size);
      }
      recur(dLaterHiddens, dSums, running, transposed, scales, limits, wide, way, units, 4 * units);
    }
  }
}
