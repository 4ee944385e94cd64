// Both products of a linear layer's backward pass: `dOut · weights`, or with OVER_TOKENS `dOutᵀ · x`. A workgroup
// stages DEPTH terms of its tile's sums at a time, and each invocation keeps 8 × 4 of those sums.
// Over tokens, each z of the dispatch is one part of the tokens for one group of columns, and has its own output.
// Constants: TILE, DEPTH, OVER_TOKENS.

struct Layer {
  // In each group. It may be odd, so `dOut` is read by single values.
  outputs: u32,
  // A quarter of the number of inputs in each group.
  vectors: u32,
  groups: u32,
}

@group(0) @binding(1) var<uniform> layer: Layer;
@group(0) @binding(2) var<storage> dOut: array<f32>;
@group(0) @binding(3) var<storage> right: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> y: array<vec4f>;

const ACROSS = TILE / 4;
const DOWN = TILE / 8;

var<workgroup> stagedLeft: array<array<vec4f, ACROSS>, DEPTH>;
var<workgroup> stagedRight: array<array<vec4f, ACROSS>, DEPTH>;

// A term of four rows of the product.
fn loadLeft(rows: vec4u, term: u32, columnGroup: u32) -> vec4f {
  let at = select(rows * layer.outputs + term, (term * layer.groups + columnGroup) * layer.outputs + rows, OVER_TOKENS);
  return vec4f(dOut[at.x], dOut[at.y], dOut[at.z], dOut[at.w]);
}

fn addOuter(sums: mat4x4f, a: vec4f, b: vec4f) -> mat4x4f {
  return mat4x4f(sums[0] + a.x * b, sums[1] + a.y * b, sums[2] + a.z * b, sums[3] + a.w * b);
}

@compute @workgroup_size(ACROSS, DOWN)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_id) lane: vec3u,
) {
  let rows = select(batch.count, layer.outputs, OVER_TOKENS);
  let terms = select(layer.outputs, batch.count, OVER_TOKENS);
  let columnGroup = group.z % layer.groups;
  let top = group.y * TILE;
  let vector = group.x * ACROSS + lane.x;
  // A tile that overhangs repeats the last row or column, and does not store the result.
  let stagedRows = min(top + 4 * lane.x + vec4u(0, 1, 2, 3), vec4u(rows - 1));
  let stagedVector = min(vector, layer.vectors - 1);

  var upper = mat4x4f();
  var lower = mat4x4f();
  // The parts take slices of DEPTH terms in turn.
  for (var first = group.z / layer.groups * DEPTH; first < terms; first += grid.z / layer.groups * DEPTH) {
    for (var depth = lane.y; depth < DEPTH; depth += DOWN) {
      let term = first + depth;
      var a = vec4f();
      var b = vec4f();
      if (term < terms) {
        a = loadLeft(stagedRows, term, columnGroup);
        b = right[(term * layer.groups + columnGroup) * layer.vectors + stagedVector];
      }
      stagedLeft[depth][lane.x] = a;
      stagedRight[depth][lane.x] = b;
    }
    workgroupBarrier();
    for (var depth = 0u; depth < DEPTH; depth++) {
      let b = stagedRight[depth][lane.x];
      upper = addOuter(upper, stagedLeft[depth][2 * lane.y], b);
      lower = addOuter(lower, stagedLeft[depth][2 * lane.y + 1], b);
    }
    workgroupBarrier();
  }

  let sums = array(upper, lower);
  for (var i = 0u; i < 8; i++) {
    let row = top + 8 * lane.y + i;
    if (row < rows && vector < layer.vectors) {
      y[(group.z * rows + row) * layer.vectors + vector] = sums[i / 4][i % 4];
    }
  }
}
