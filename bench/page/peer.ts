import type { PeerSetup } from '../protocol.ts';
import type { Subject } from './subject.ts';

type Classify = (texts: string | string[], options: { aggregation_strategy: 'simple' }) => Promise<unknown>;

/** The part of transformers.js in use, declared here so that type checks pass without the peers installed. */
interface TransformersJs {
  env: { backends: { onnx: { wasm: object } } };
  pipeline(task: 'token-classification', model: string, options: object): Promise<Classify>;
}

/** As many as our own engine takes. Left alone, onnxruntime-web would use half of the cores. */
const THREADS = Math.min(navigator.hardwareConcurrency, 8);

export async function openPeer(setup: PeerSetup): Promise<Subject> {
  const { engine, library, models, model, file, dtype, wasmPaths, batchSizes } = setup;
  const transformers = (await import(/* @vite-ignore */ library)) as TransformersJs;
  Object.assign(transformers.env, {
    allowRemoteModels: false,
    allowLocalModels: true,
    localModelPath: models,
    // Filling a cache would only delay the first result.
    useBrowserCache: false,
    useWasmCache: false,
  });
  Object.assign(transformers.env.backends.onnx.wasm, { wasmPaths, numThreads: THREADS });

  // @xenova/transformers takes only the file's name: it always runs q8 on wasm, and never groups tokens.
  const classify = await transformers.pipeline('token-classification', model, {
    device: engine,
    dtype,
    model_file_name: file,
  });
  const tag = (texts: string | string[]): Promise<unknown> =>
    classify(texts, { aggregation_strategy: 'simple' });

  const inBatchesOf = (size: number) => async (texts: string[]) => {
    // Neighbours in length need the least padding.
    const sorted = texts.toSorted((a, b) => a.length - b.length);
    for (let i = 0; i < sorted.length; i += size) await tag(sorted.slice(i, i + size));
  };
  return {
    engine: { name: engine, threads: engine === 'wasm' ? THREADS : undefined },
    tag,
    bulk: Object.fromEntries(batchSizes.map((size) => [`batches of ${size}`, inBatchesOf(size)])),
  };
}
