struct Token {
  id: u32,
  // The rows of this token's sequence.
  start: u32,
  end: u32,
}

struct Batch {
  count: u32,
  tokens: array<Token>,
}

@group(0) @binding(0) var<storage> batch: Batch;
