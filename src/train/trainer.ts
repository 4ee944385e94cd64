import type { WasmHost } from '../model/engines/wasm/host.ts';
import { nextTask } from '../model/engines/wasm/next-task.ts';
import { startRuntime } from '../model/engines/wasm/runtime.ts';
import type { Head, HeadDescription } from '../model/head.ts';
import { DFM_SIZES } from '../model/networks/dfm.ts';
import { packBatch } from '../model/ops.ts';
import type { LoadedBackbone } from '../tagger/local-tagger.ts';
import type { Document, Span } from '../text/span.ts';
import type { TokenSpan } from '../text/tags.ts';
import { augment } from './augment.ts';
import { batchesOf } from './batches.ts';
import type { Dataset } from './dataset.ts';
import { examplesOf } from './examples.ts';
import { memoryStore, storeFeatures, type Chunk, type FeatureSource, type FeatureStore } from './features.ts';
import { Learner } from './learner.ts';
import { Random } from './random.ts';
import { Scoreboard, type Report } from './score.ts';
import { defaultSettings, type TrainSettings } from './settings.ts';

export type TrainProgress =
  | { stage: 'features' | 'steps'; done: number; total: number }
  /** `best` is given when this epoch's head is the one to keep so far. */
  | { stage: 'epoch'; epoch: number; loss: number; dev?: Report; best?: Head };

export interface TrainOptions extends Partial<TrainSettings> {
  /** Memory, by default. */
  store?: FeatureStore;
  onProgress?: (progress: TrainProgress) => void | Promise<void>;
  signal?: AbortSignal;
}

/** The share of training in which the learning rate rises. */
const WARM_UP = 0.05;

/** Trains a head on a frozen backbone, and returns that of the epoch with the best dev score. */
export async function train(
  data: Dataset,
  backbone: LoadedBackbone,
  host: WasmHost,
  options: TrainOptions = {},
): Promise<Head> {
  const { store = memoryStore(), onProgress, signal, ...chosen } = options;
  const settings = { ...defaultSettings(data.train.length), ...chosen };
  const random = new Random(settings.seed);
  const report = async (progress: TrainProgress): Promise<void> => {
    await onProgress?.(progress);
    await nextTask();
    signal?.throwIfAborted();
  };

  const sets = [data.dev, data.train, augment(data.train, settings.augment, random)];
  const [devChunks, ...trainSets] = await featuresOf(sets, data.labels, backbone, store, report);
  const trainChunks = trainSets.flat();
  const total = settings.epochs * countExamples(trainChunks);

  const runtime = await startRuntime(host);
  const learner = new Learner(runtime, describeHead(backbone, data.labels), settings, random);
  try {
    let best = { head: learner.snapshot(), f1: 0 };
    for (let epoch = 1, done = 0; epoch <= settings.epochs; epoch++) {
      let loss = 0;
      for await (const examples of batchesOf(trainChunks, store, settings.batchSize, random)) {
        const progress = (done + examples.length / 2) / total;
        const rate = settings.learningRate * Math.min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP));
        loss += (learner.step(examples, rate) * examples.length * settings.epochs) / total;
        await report({ stage: 'steps', done: (done += examples.length), total });
      }
      const score = devChunks.length ? await evaluate(learner, devChunks, store, data.labels) : undefined;
      const f1 = score?.overall.f1 ?? 0;
      const improved = f1 >= best.f1;
      if (improved) best = { head: learner.snapshot(), f1 };
      await report({ stage: 'epoch', epoch, loss, dev: score, best: improved ? best.head : undefined });
    }
    return best.head;
  } finally {
    learner.dispose();
    runtime.dispose();
  }
}

function describeHead({ id, featureLayers, sizes }: LoadedBackbone, labels: string[]): HeadDescription {
  return {
    architecture: 'dfm',
    backbone: id,
    layers: featureLayers,
    labels,
    sizes: { features: sizes.width, ...DFM_SIZES },
  };
}

function countExamples(chunks: Chunk[]): number {
  return chunks.reduce((sum, { examples }) => sum + examples.length, 0);
}

/** The chunks of each set of sentences. */
async function featuresOf(
  sets: Document[][],
  labels: string[],
  { id, featureLayers, sizes, tokenizer, runner }: LoadedBackbone,
  store: FeatureStore,
  report: (progress: TrainProgress) => Promise<void>,
): Promise<Chunk[][]> {
  const readers = [{ layers: featureLayers }];
  const source: FeatureSource = {
    id: `${id}-${featureLayers.join('+')}`,
    width: sizes.width,
    tokenizer,
    batchTokens: runner.batchTokens,
    compute: async (sequences) => (await runner.run(readers, packBatch(sequences)))[0],
  };
  const exampleSets = sets.map((set) => set.flatMap((sentence) => examplesOf(sentence, tokenizer, labels)));
  const total = exampleSets.flat().length;
  const chunkSets = sets.map((): Chunk[] => []);
  let done = 0;
  for (const [i, examples] of exampleSets.entries()) {
    for await (const chunk of storeFeatures(examples, source, store)) {
      chunkSets[i].push(chunk);
      await report({ stage: 'features', done: (done += chunk.examples.length), total });
    }
  }
  return chunkSets;
}

async function evaluate(
  learner: Learner,
  chunks: Chunk[],
  store: FeatureStore,
  labels: string[],
): Promise<Report> {
  const scoreboard = new Scoreboard();
  const named = ({ from, to, label }: TokenSpan): Span => ({
    start: from,
    end: to,
    label: labels[label] ?? '(not in training)',
  });
  for await (const examples of batchesOf(chunks, store, 32)) {
    learner
      .predict(examples)
      .forEach((spans, i) => scoreboard.add(examples[i].spans.map(named), spans.map(named)));
  }
  return scoreboard.report();
}
