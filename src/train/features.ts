// The frozen backbone reads each example once. Its features are kept as int8, in chunks outside the heap.
import { packBatch } from '../model/ops.ts';
import { quantize } from '../model/weights/quantize.ts';
import { sha256 } from '../model/weights/sha256.ts';
import type { Int8Tensor } from '../model/weights/tensor.ts';
import type { Tokenizer } from '../text/tokenizer.ts';
import { sequenceLength, windowsOf } from '../text/windows.ts';
import type { Example } from './examples.ts';

/** Where chunks are kept. A key names a chunk's contents, so a store can serve later runs too. */
export interface FeatureStore {
  has(key: string): Promise<boolean>;
  read(key: string): Promise<Uint8Array>;
  write(key: string, bytes: Uint8Array): Promise<void>;
}

export interface FeatureSource {
  /** Differs whenever the features of the same tokens would. */
  id: string;
  width: number;
  tokenizer: Tokenizer;
  batchTokens: number;
  compute(sequences: number[][]): Promise<Float32Array>;
}

export interface Chunk {
  examples: Example[];
  /** The rows of features that `load` brings into memory. */
  rows: number;
  load(): Promise<LoadedExample[]>;
}

/** With what its head reads: features, or without a backbone each window's ids. */
export type LoadedExample = FeaturedExample | (Example & { sequences: number[][] });

/** An example with a row of features for each token of its windows, [CLS] and [SEP] included. */
export interface FeaturedExample extends Example {
  features: Int8Tensor;
}

const CHUNK_EXAMPLES = 128;

export function memoryStore(): FeatureStore {
  const chunks = new Map<string, Uint8Array>();
  return {
    has: (key) => Promise.resolve(chunks.has(key)),
    read: (key) => Promise.resolve(chunks.get(key) as Uint8Array),
    write: (key, bytes) => Promise.resolve(void chunks.set(key, bytes)),
  };
}

/** The length of each window's sequence. */
export function sequenceLengths({ tokens }: Example): number[] {
  return windowsOf(tokens.length).map(sequenceLength);
}

function sequencesOf({ tokens }: Example, tokenizer: Tokenizer): number[][] {
  return windowsOf(tokens.length).map(({ from, to }) => tokenizer.frame(tokens.slice(from, to)));
}

/** For a head with no backbone, which needs nothing computed or stored. */
export function chunkOfIds(examples: Example[], tokenizer: Tokenizer): Chunk {
  const load = (): Promise<LoadedExample[]> =>
    Promise.resolve(examples.map((example) => ({ ...example, sequences: sequencesOf(example, tokenizer) })));
  return { examples, rows: 0, load };
}

export function rowsOf(example: Example): number {
  return sequenceLengths(example).reduce((sum, length) => sum + length);
}

/** Computes the chunks that `store` lacks, and yields each chunk once it is there. */
export async function* storeFeatures(
  examples: Example[],
  source: FeatureSource,
  store: FeatureStore,
): AsyncGenerator<Chunk> {
  for (let first = 0; first < examples.length; first += CHUNK_EXAMPLES) {
    const members = examples.slice(first, first + CHUNK_EXAMPLES);
    const sequences = members.flatMap((example) => sequencesOf(example, source.tokenizer));
    const { ids } = packBatch(sequences);
    const key = `${source.id}-${await sha256(new Uint8Array(ids.buffer))}`;
    if (!(await store.has(key))) await store.write(key, await computeChunk(sequences, ids.length, source));
    const rows = ids.length;
    yield { examples: members, rows, load: async () => withFeatures(members, rows, await store.read(key)) };
  }
}

/** A chunk holds every row's scale, then every row's values. */
async function computeChunk(sequences: number[][], rows: number, source: FeatureSource): Promise<Uint8Array> {
  const { width, batchTokens } = source;
  const bytes = new Uint8Array(rows * (4 + width));
  for (let next = 0, row = 0; next < sequences.length;) {
    const first = next;
    let tokens = 0;
    do tokens += sequences[next++].length;
    while (next < sequences.length && tokens + sequences[next].length <= batchTokens);
    const { values, scales } = quantize({
      shape: [tokens, width],
      values: await source.compute(sequences.slice(first, next)),
    });
    bytes.set(new Uint8Array(scales.buffer), 4 * row);
    bytes.set(new Uint8Array(values.buffer), 4 * rows + row * width);
    row += tokens;
  }
  return bytes;
}

function withFeatures(
  examples: Example[],
  rows: number,
  { buffer, byteOffset, length }: Uint8Array,
): FeaturedExample[] {
  const width = length / rows - 4;
  const scales = new Float32Array(buffer.slice(byteOffset, byteOffset + 4 * rows));
  const values = new Int8Array(buffer, byteOffset + 4 * rows, rows * width);
  let end = 0;
  return examples.map((example) => {
    const start = end;
    end += rowsOf(example);
    const features = {
      shape: [end - start, width],
      values: values.subarray(start * width, end * width),
      scales: scales.subarray(start, end),
    };
    return { ...example, features };
  });
}
