import { packBatch, type Engine } from '../ops.ts';
import { dequantize, quantize } from '../weights/quantize.ts';
import { sizeOf, type FloatTensor } from '../weights/tensor.ts';

const VOCABULARY = 7;
/** One block of a matmul that rounds its activations, so that it is the kernel which a backbone will use. */
const WIDTH = 32;
const OUTPUTS = 37;
const SEQUENCES = [3, 8].map((length) => Array.from({ length }, (_, i) => (i * i + length) % VOCABULARY));
/** The outputs reach 16. */
const TOLERANCE = 0.1;

/** Rejects unless the engine agrees with plain JavaScript on a small network. Some drivers fail silently. */
export async function selfCheck<T>(engine: Engine<T>): Promise<void> {
  const batch = packBatch(SEQUENCES);
  const [table, weight] = [VOCABULARY, OUTPUTS].map((rows) => quantize(wave(rows, WIDTH)));
  const bias = wave(OUTPUTS);

  const uploadedTable = engine.upload(table);
  const layer = { weight: engine.upload(weight), bias: engine.upload(bias) };
  const program = engine.compile((ops) => [ops.linear(ops.embed(uploadedTable, 'id'), layer)]);
  const [outputs] = await program.run(batch).finally(() => program.dispose());

  const [embeddings, weights] = [table, weight].map((tensor) => dequantize(tensor).values);
  batch.ids.forEach((id, token) => {
    bias.values.forEach((expected, column) => {
      for (let i = 0; i < WIDTH; i++) expected += embeddings[id * WIDTH + i] * weights[column * WIDTH + i];
      const actual = outputs[token * OUTPUTS + column];
      if (Math.abs(actual - expected) <= TOLERANCE) return;
      throw new Error(`A test calculation gave ${actual.toFixed(3)} instead of ${expected.toFixed(3)}.`);
    });
  });
}

/** Fixed values with no pattern that a kernel could get right by luck. */
export function wave(...shape: number[]): FloatTensor {
  return { shape, values: Float32Array.from({ length: sizeOf(shape) }, (_, i) => Math.sin(i + 1)) };
}
