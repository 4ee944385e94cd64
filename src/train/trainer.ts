import type { WasmHost } from '../model/engines/wasm/host.ts';
import { nextTask } from '../model/engines/wasm/next-task.ts';
import { startRuntime } from '../model/engines/wasm/runtime.ts';
import { MAX_LABELS, type Head } from '../model/head.ts';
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
import { newHead, withLabels } from './start.ts';

export type TrainProgress =
  | { stage: 'features' | 'steps'; done: number; total: number }
  /** `best` is given when this epoch's head is the one to keep so far. */
  | { stage: 'epoch'; epoch: number; loss: number; dev?: Report; best?: Head };

export interface TrainOptions extends Partial<TrainSettings> {
  /** A head to go on from. It keeps its labels, and gains those of the data. */
  from?: Head;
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
  const { from, store = memoryStore(), onProgress, signal, ...chosen } = options;
  const settings = { ...defaultSettings(data.train.length), ...chosen };
  const random = new Random(settings.seed);
  const report = async (progress: TrainProgress): Promise<void> => {
    await onProgress?.(progress);
    await nextTask();
    signal?.throwIfAborted();
  };

  const sets = [data.dev, data.train, augment(data.train, settings.augment, random)];
  const start = from ? withLabels(from, data.labels, random) : newHead(backbone, data.labels, random);
  if (start.labels.length > MAX_LABELS)
    throw new Error(
      `The head and the data have ${start.labels.length} labels; a head holds at most ${MAX_LABELS}.`,
    );
  const unmarked = start.labels.flatMap((label, i) => (data.labels.includes(label) ? [] : [i]));
  const [devChunks, ...trainSets] = await featuresOf(sets, start, backbone, store, report);
  const trainChunks = trainSets.flat();
  const total = settings.epochs * countExamples(trainChunks);

  const runtime = await startRuntime(host);
  const learner = new Learner(runtime, start, settings, random);
  try {
    if (from && unmarked.length) {
      const teacher = new Learner(runtime, from, settings, random);
      await fillUnmarked(teacher, unmarked, trainChunks, store).finally(() => teacher.dispose());
    }
    let best = { head: learner.snapshot(), f1: 0 };
    for (let epoch = 1, done = 0; epoch <= settings.epochs; epoch++) {
      let loss = 0;
      for await (const examples of batchesOf(trainChunks, store, settings.batchSize, random)) {
        const progress = (done + examples.length / 2) / total;
        const rate = settings.learningRate * Math.min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP));
        loss += (learner.step(examples, rate) * examples.length * settings.epochs) / total;
        await report({ stage: 'steps', done: (done += examples.length), total });
      }
      const score = devChunks.length
        ? await evaluate(learner, devChunks, store, start.labels, unmarked)
        : undefined;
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

/**
 * Adds what `learner` finds of the `unmarked` labels wherever the data marks nothing. Left as it is, data that
 * does not mark a label would teach that there is none.
 */
async function fillUnmarked(
  learner: Learner,
  unmarked: number[],
  chunks: Chunk[],
  store: FeatureStore,
): Promise<void> {
  for (const chunk of chunks) {
    const predictions: TokenSpan[][] = [];
    for await (const examples of batchesOf([chunk], store, 32))
      predictions.push(...learner.predict(examples));
    chunk.examples.forEach((example, i) => {
      const isFree = ({ from, to }: TokenSpan): boolean =>
        example.spans.every((marked) => marked.to <= from || to <= marked.from);
      const added = predictions[i].filter((span) => unmarked.includes(span.label) && isFree(span));
      example.spans = [...example.spans, ...added].sort((a, b) => a.from - b.from);
    });
  }
}

function countExamples(chunks: Chunk[]): number {
  return chunks.reduce((sum, { examples }) => sum + examples.length, 0);
}

/** The chunks of each set of sentences. */
async function featuresOf(
  sets: Document[][],
  { labels, layers }: Head,
  { id, sizes, tokenizer, runner }: LoadedBackbone,
  store: FeatureStore,
  report: (progress: TrainProgress) => Promise<void>,
): Promise<Chunk[][]> {
  const readers = [{ layers }];
  const source: FeatureSource = {
    id: `${id}-${layers.join('+')}`,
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

/** The `unmarked` labels are not scored, since the data does not mark them. */
async function evaluate(
  learner: Learner,
  chunks: Chunk[],
  store: FeatureStore,
  labels: string[],
  unmarked: number[],
): Promise<Report> {
  const scoreboard = new Scoreboard();
  const scored = (spans: TokenSpan[]): Span[] =>
    spans
      .filter(({ label }) => !unmarked.includes(label))
      .map(({ from, to, label }) => ({ start: from, end: to, label: labels[label] ?? '(not in training)' }));
  for await (const examples of batchesOf(chunks, store, 32)) {
    learner.predict(examples).forEach((spans, i) => scoreboard.add(scored(examples[i].spans), scored(spans)));
  }
  return scoreboard.report();
}
