// Rounds the output of a kernel that cannot do so itself. An invocation for each block. Constants: LANES.

@group(0) @binding(0) var<storage> x: array<vec4f>;
// That kernel's output is this one's input.
const OUTPUT_BINDING = 0;

fn outputVector(index: u32) -> vec4f {
  return x[index];
}

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&roundedScales)) {
    roundBlock(id.x);
  }
}
