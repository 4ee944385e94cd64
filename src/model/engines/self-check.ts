import { packBatch, type Engine } from '../ops.ts';
import { dequantize, quantize } from '../weights/quantize.ts';
import { sizeOf, type FloatTensor } from '../weights/tensor.ts';

const VOCABULARY = 7;
const WIDTH = 8;
const SEQUENCES = [3, 127].map((length) => Array.from({ length }, (_, i) => (i * i + length) % VOCABULARY));
/** A narrow product and a wide one, because an engine may have a kernel for each. */
const OUTPUT_WIDTHS = [5, 1030];
const TOLERANCE = 0.01;

/** Rejects unless the engine agrees with plain JavaScript on a small network. Some drivers fail silently. */
export async function selfCheck<T>(engine: Engine<T>): Promise<void> {
  const batch = packBatch(SEQUENCES);
  const table = quantize(wave(VOCABULARY, WIDTH));
  const layers = OUTPUT_WIDTHS.map((outputs) => ({
    weight: quantize(wave(outputs, WIDTH)),
    bias: wave(outputs),
  }));

  const uploadedTable = engine.upload(table);
  const uploadedLayers = layers.map(({ weight, bias }) => ({
    weight: engine.upload(weight),
    bias: engine.upload(bias),
  }));
  const program = engine.compile((ops) => {
    const x = ops.embed(uploadedTable, 'id');
    return uploadedLayers.map((layer) => ops.linear(x, layer));
  });
  const outputs = await program.run(batch).finally(() => program.dispose());

  const embeddings = dequantize(table).values;
  layers.forEach(({ weight, bias }, layer) => {
    const weights = dequantize(weight).values;
    batch.ids.forEach((id, token) => {
      bias.values.forEach((expected, column) => {
        for (let i = 0; i < WIDTH; i++) expected += embeddings[id * WIDTH + i] * weights[column * WIDTH + i];
        const actual = outputs[layer][token * bias.values.length + column];
        if (Math.abs(actual - expected) <= TOLERANCE) return;
        throw new Error(`A test calculation gave ${actual.toFixed(3)} instead of ${expected.toFixed(3)}.`);
      });
    });
  });
}

/** Fixed values with no pattern that a kernel could get right by luck. */
export function wave(...shape: number[]): FloatTensor {
  return { shape, values: Float32Array.from({ length: sizeOf(shape) }, (_, i) => Math.sin(i + 1)) };
}
