// For many rows, in int8: the weights against the activations of round-blocks.wgsl. A block is summed exactly in
// i32, and blocks in f32, since each has its own scale. matmul-staging.wgsl lays out the tile.
// It needs the language feature packed_4x8_integer_dot_product.

// 16 values, which is half a block.
alias Vector = vec4u;

@group(0) @binding(1) var<storage> weights: array<Vector>;
@group(0) @binding(2) var<storage> scales: array<f32>;
const NEXT_BINDING = 3;
@group(0) @binding(NEXT_BINDING + 2) var<storage> x: array<Vector>;
@group(0) @binding(NEXT_BINDING + 3) var<storage> blockScales: array<f32>;
const OUTPUT_BINDING = NEXT_BINDING + 4;

const STAGED_BLOCKS = DEPTH / 2;
// Each invocation stages one scale.
const_assert STAGED_BLOCKS * TILE_ROWS == ACROSS * DOWN;
var<workgroup> stagedScales: array<f32, STAGED_BLOCKS * TILE_ROWS>;

struct Block {
  low: Vector,
  high: Vector,
}

// A block of each of an invocation's columns. Named members stay in registers, which an array may not.
struct Columns {
  a: Block,
  b: Block,
  c: Block,
  d: Block,
}

fn weightVector(index: u32) -> Vector {
  return weights[index];
}

fn rowScale(row: u32) -> f32 {
  return scales[row];
}

fn stageScale(top: u32, first: u32, lane: u32) {
  // A block past the end is staged as zeros, so any finite scale will do for it.
  let vector = min(first + 2 * (lane % STAGED_BLOCKS), layer.vectors - 1);
  stagedScales[lane] = blockScales[(inputRows(vec4u(top + lane / STAGED_BLOCKS)).x + vector) / 2];
}

fn weightBlock(block: u32, column: u32) -> Block {
  let at = 2 * block * STRIDE + column;
  return Block(stagedWeights[at], stagedWeights[at + STRIDE]);
}

// In this order, each term is one instruction that also accumulates.
fn addDots(sum: i32, a: Vector, b: Vector) -> i32 {
  return sum + dot4I8Packed(a.x, b.x) + dot4I8Packed(a.y, b.y) + dot4I8Packed(a.z, b.z) + dot4I8Packed(a.w, b.w);
}

fn blockDot(a: Block, b: Block) -> i32 {
  return addDots(addDots(0, a.low, b.low), a.high, b.high);
}

fn accumulateRow(sums: vec4f, block: u32, row: u32, w: Columns) -> vec4f {
  let at = 2 * block * STRIDE + row;
  let inputs = Block(stagedInputs[at], stagedInputs[at + STRIDE]);
  let dots = vec4i(blockDot(inputs, w.a), blockDot(inputs, w.b), blockDot(inputs, w.c), blockDot(inputs, w.d));
  return sums + stagedScales[row * STAGED_BLOCKS + block] * vec4f(dots);
}

fn accumulate(sums: mat4x4f, block: u32, top: u32, w: Columns) -> mat4x4f {
  return mat4x4f(
    accumulateRow(sums[0], block, top, w),
    accumulateRow(sums[1], block, top + 1, w),
    accumulateRow(sums[2], block, top + 2, w),
    accumulateRow(sums[3], block, top + 3, w),
  );
}

@compute @workgroup_size(ACROSS, DOWN)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) lane: vec3u) {
  let corner = group.xy * TILE_ROWS;
  let top = 8 * lane.y;
  let columns = columnsOf(lane);
  let index = lane.y * ACROSS + lane.x;

  var upper = mat4x4f();
  var lower = mat4x4f();
  for (var first = 0u; first < layer.vectors; first += DEPTH) {
    stage(corner, first, index);
    stageScale(corner.y, first, index);
    workgroupBarrier();
    for (var block = 0u; block < STAGED_BLOCKS; block++) {
      let w = Columns(
        weightBlock(block, columns.x),
        weightBlock(block, columns.y),
        weightBlock(block, columns.z),
        weightBlock(block, columns.w),
      );
      upper = accumulate(upper, block, top, w);
      lower = accumulate(lower, block, top + 4, w);
    }
    workgroupBarrier();
  }
  storeSums(corner.y + top, corner.x + columns, upper, lower);
}
