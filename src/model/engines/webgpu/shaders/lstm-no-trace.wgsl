// Outside training, lstm.wgsl keeps nothing. lstm-trace.wgsl has the same interface.

fn keep(at: u32, earlier: f32, open: vec4f, cell: f32) {}
