// Adds up matrices that lie one after another, in a fixed order. An invocation for each vector. Constants: LANES.

struct Parts {
  vectors: u32,
  count: u32,
}

@group(0) @binding(0) var<uniform> parts: Parts;
@group(0) @binding(1) var<storage> x: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> y: array<vec4f>;

@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= parts.vectors) {
    return;
  }
  var sum = vec4f();
  for (var part = 0u; part < parts.count; part++) {
    sum += x[part * parts.vectors + id.x];
  }
  y[id.x] = sum;
}
