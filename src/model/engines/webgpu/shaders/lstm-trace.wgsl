// What lstm.wgsl keeps for the backward pass. lstm-no-trace.wgsl has the same interface.

@group(0) @binding(5) var<storage, read_write> keptEarlier: array<f32>;
@group(0) @binding(6) var<storage, read_write> keptGates: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> keptCells: array<f32>;

fn keep(at: u32, earlier: f32, open: vec4f, cell: f32) {
  keptEarlier[at] = earlier;
  keptGates[at] = open;
  keptCells[at] = cell;
}
