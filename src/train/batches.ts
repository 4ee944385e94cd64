import { rowsOf, type Chunk, type LoadedExample } from './features.ts';
import type { Random } from './random.ts';

/** Rows of features in memory at once: about 200 MB for a backbone 768 wide. */
const LOADED_ROWS = 1 << 18;

/** A batch of long sentences ends early here, which bounds a step's memory. */
const BATCH_ROWS = 4096;

/** One pass over the chunks. With `random` it shuffles them, and then the examples of those loaded together. */
export async function* batchesOf(
  chunks: Chunk[],
  size: number,
  random?: Random,
): AsyncGenerator<LoadedExample[]> {
  let batch: LoadedExample[] = [];
  let rows = 0;
  for (const group of groupsOf(random?.shuffled(chunks) ?? chunks)) {
    const examples: LoadedExample[] = [];
    // One by one, since reading and decrypting a chunk takes several times its size.
    for (const chunk of group) examples.push(...(await chunk.load()));
    for (const example of random?.shuffled(examples) ?? examples) {
      batch.push(example);
      rows += rowsOf(example);
      if (batch.length < size && rows < BATCH_ROWS) continue;
      yield batch;
      [batch, rows] = [[], 0];
    }
  }
  if (batch.length) yield batch;
}

/** Groups of about equal size, since a small last one would be poorly mixed. */
function groupsOf(chunks: Chunk[]): Chunk[][] {
  const count = Math.ceil(chunks.reduce((sum, { rows }) => sum + rows, 0) / LOADED_ROWS) || 1;
  return Array.from({ length: count }, (_, group) => chunks.filter((_, i) => i % count === group));
}
