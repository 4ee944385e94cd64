// The peer of the training benchmark: only the head's BiLSTM, in stock TensorFlow.js.
import { DFM_SIZES } from '../src/model/networks/dfm.ts';
import { nodeGpu } from '../src/node/gpu.ts';
import type { EngineName } from './protocol.ts';

/** Installed on first use, so the type checker must not look for them. */
const BACKENDS = { wasm: '@tensorflow/tfjs-backend-wasm', webgpu: '@tensorflow/tfjs-backend-webgpu' };

/** Gives a function that takes one step of Adam on a batch of (sentences, tokens, features). */
export async function startPeer(engine: EngineName, shape: number[]): Promise<() => Promise<unknown>> {
  const tf = await import('@tensorflow/tfjs');
  tf.enableProdMode();
  if (engine === 'webgpu') await imitateBrowser();
  await import(BACKENDS[engine]);
  if (!(await tf.setBackend(engine))) throw new Error(`TensorFlow.js could not start its ${engine} backend.`);

  // The default, an orthogonal start, takes minutes and does not change a step's time.
  const layer = tf.layers.lstm({
    units: DFM_SIZES.units,
    returnSequences: true,
    recurrentInitializer: 'glorotUniform',
  });
  const biLstm = tf.layers.bidirectional({ layer, mergeMode: 'concat', inputShape: shape.slice(1) });
  const model = tf.sequential({ layers: [biLstm] });
  model.compile({ optimizer: 'adam', loss: 'meanSquaredError' });
  const [features, targets] = [shape, shape.with(2, 2 * DFM_SIZES.units)].map((sizes) =>
    tf.randomUniform(sizes, -1, 1, 'float32', 1),
  );
  return () => model.trainOnBatch(features, targets);
}

/** The WebGPU backend looks for these as it is imported. */
async function imitateBrowser(): Promise<void> {
  Object.assign(globalThis, (await import('webgpu')).globals);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu: await nodeGpu(), userAgent: 'Node' } });
}
