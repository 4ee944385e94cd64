import type { Engine } from '../../../src/model/ops.ts';
import { dequantize } from '../../../src/model/weights/quantize.ts';
import { tfjsOps } from './ops.ts';
import * as tf from './tf.ts';

/** The reference engine. It computes in f32 throughout, on int8 weights too. */
export function createTfjsEngine(): Pick<Engine<tf.Tensor>, 'upload' | 'compile' | 'dispose'> {
  const uploaded: tf.Tensor[] = [];
  return {
    upload(tensor) {
      const copy = tf.tensor(dequantize(tensor).values, tensor.shape);
      uploaded.push(copy);
      return copy;
    },
    compile: (network) => ({
      async run(batch) {
        const outputs = tf.tidy(() => network(tfjsOps(batch)).map((output) => tf.clone(output)));
        const values = await Promise.all(outputs.map((output) => output.data<'float32'>()));
        tf.dispose(outputs);
        return values;
      },
      dispose: () => undefined,
    }),
    dispose: () => tf.dispose(uploaded),
  };
}
