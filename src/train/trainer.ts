import type { EngineHost } from '../model/engines/select.ts';
import { nextTask } from '../model/engines/wasm/next-task.ts';
import type { Head } from '../model/head.ts';
import type { LoadedBackbone } from '../tagger/local-tagger.ts';
import type { Span } from '../text/span.ts';
import { augment } from './augment.ts';
import { batchesOf } from './batches.ts';
import { compare, scoreOn, type Comparison } from './comparison.ts';
import type { Dataset } from './dataset.ts';
import { memoryStore, type FeatureStore } from './features.ts';
import { startLearner, type Learner } from './learner.ts';
import { Random } from './random.ts';
import type { Report } from './score.ts';
import { featureSets, type SentenceSet } from './sentence-set.ts';
import { defaultSettings, FEW_SENTENCES, type TrainSettings } from './settings.ts';
import { startingHead } from './start.ts';

export type TrainProgress =
  /** `ahead` is how many sentences the steps will take. */
  | { stage: 'features'; done: number; total: number; ahead: number }
  | { stage: 'steps'; done: number; total: number; loss: number }
  /** `best` is given when this epoch's head is the one to keep so far. */
  | { stage: 'epoch'; epoch: number; loss: number; dev?: Report; best?: Head };

export interface TrainOptions extends Partial<TrainSettings> {
  /** A head to go on from. It keeps its labels, and gains those of the data. */
  from?: Head;
  /** Memory, by default. */
  store?: FeatureStore;
  onProgress?: (progress: TrainProgress) => void | Promise<void>;
  /** Ends training early, with the best head so far. Before the first step there is none, and it rejects. */
  stop?: AbortSignal;
}

export interface Trained {
  head: Head;
  /** Missing if there are no dev sentences. */
  comparison?: Comparison;
}

/** The share of training in which the learning rate rises. */
const WARM_UP = 0.05;

/** With fewer dev entities, which epoch scores best is chance, and the last is taken. */
const FEWEST_TO_CHOOSE_BY = 100;

/** Trains a head on a frozen backbone, on the engine that runs that backbone. */
export async function train(
  data: Dataset,
  backbone: LoadedBackbone,
  host: EngineHost,
  options: TrainOptions = {},
): Promise<Trained> {
  const { from, store = memoryStore(), onProgress, stop, ...chosen } = options;
  const settings = { ...defaultSettings(data.train.length, Boolean(from)), ...chosen };
  const random = new Random(settings.seed);
  const report = async (progress: TrainProgress): Promise<void> => {
    await onProgress?.(progress);
    await nextTask();
  };

  const copies = augment(data.train, settings.augment, random);
  const start = startingHead(from, backbone, data.labels, random);
  const ahead = settings.epochs * (data.train.length + copies.length);
  const lists = [data.dev, data.train, copies];
  const [dev, ...training] = await featureSets(lists, start, backbone, store, async (done, total) => {
    await report({ stage: 'features', done, total, ahead });
    stop?.throwIfAborted();
  });

  const withLearner = async <Result>(
    head: Head,
    use: (learner: Learner) => Promise<Result>,
  ): Promise<Result> => {
    const learner = await startLearner(host, backbone.runner.info.name, head, settings, random);
    return use(learner).finally(() => learner.dispose());
  };
  const before =
    from &&
    (await withLearner(from, async (teacher) => {
      for (const set of training) await set.holdTo(teacher, from.labels, data.train.length < FEW_SENTENCES);
      return dev.predict(teacher);
    }));

  return withLearner(start, async (learner) => {
    const chunks = training.flatMap((set) => set.chunks);
    const total = settings.epochs * chunks.reduce((sum, { examples }) => sum + examples.length, 0);
    let best: Checkpoint | undefined;
    for (let epoch = 1, done = 0; ; epoch++) {
      const doneBefore = done;
      let losses = 0;
      for await (const examples of batchesOf(chunks, store, settings.batchSize, random)) {
        const progress = (done + examples.length / 2) / total;
        const rate = settings.learningRate * Math.min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP));
        const loss = await learner.step(examples, rate);
        losses += loss * examples.length;
        await report({ stage: 'steps', done: (done += examples.length), total, loss });
        if (stop?.aborted) break;
      }
      const latest = await checkpoint(learner, dev);
      if (!best || isNoWorse(latest.score, best.score)) best = latest;
      const { head, found } = best;
      await report({
        stage: 'epoch',
        epoch,
        loss: losses / (done - doneBefore),
        dev: data.dev.length ? latest.score : undefined,
        best: best === latest ? head : undefined,
      });
      if (epoch >= settings.epochs || stop?.aborted)
        return { head, comparison: data.dev.length ? compare(data.dev, before, found) : undefined };
    }
  });
}

interface Checkpoint {
  head: Head;
  found: Span[][];
  score: Report;
}

async function checkpoint(learner: Learner, dev: SentenceSet): Promise<Checkpoint> {
  const found = await dev.predict(learner);
  return { head: await learner.snapshot(), found, score: scoreOn(dev.sentences, found) };
}

function isNoWorse({ overall }: Report, earlier: Report): boolean {
  return overall.gold < FEWEST_TO_CHOOSE_BY || overall.f1 >= earlier.overall.f1;
}
