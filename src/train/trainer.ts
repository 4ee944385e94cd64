import { selectEngine, type EngineHost } from '../model/engines/select.ts';
import { nextTask } from '../model/engines/wasm/next-task.ts';
import type { Head } from '../model/head.ts';
import type { EngineInfo } from '../model/ops.ts';
import type { LoadedBackbone } from '../tagger/local-tagger.ts';
import type { EngineChoice } from '../tagger/types.ts';
import type { Span } from '../text/span.ts';
import { augment } from './augment.ts';
import { batchesOf } from './batches.ts';
import { compare, scoreOn, type Comparison } from './comparison.ts';
import type { Dataset } from './dataset.ts';
import { memoryStore, type FeatureStore } from './features.ts';
import { startLearner, type Learner } from './learner.ts';
import { Random } from './random.ts';
import type { Report } from './score.ts';
import { featureSets, idSet, type SentenceSet } from './sentence-set.ts';
import { defaultSettings, embeddingSettings, FEW_SENTENCES, type TrainSettings } from './settings.ts';
import { startingHead, type StartOptions } from './start.ts';

export type TrainProgress =
  /** `ahead` is how many sentences the steps will take. */
  | { stage: 'features'; done: number; total: number; ahead: number }
  | { stage: 'steps'; done: number; total: number; loss: number }
  /** `best` is given when this epoch's head is the one to keep so far. */
  | { stage: 'epoch'; epoch: number; loss: number; dev?: Report; best?: Head };

export interface TrainOptions extends Partial<TrainSettings>, StartOptions {
  /** What trains a head with no backbone. Any other trains on its backbone's engine. */
  engine?: EngineChoice;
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

/** Trains a head on a frozen backbone, or one that needs none. */
export async function train(
  data: Dataset,
  backbone: LoadedBackbone | undefined,
  host: EngineHost,
  options: TrainOptions = {},
): Promise<Trained> {
  const {
    from,
    architecture,
    variants,
    engine = 'auto',
    store = memoryStore(),
    onProgress,
    stop,
    ...chosen
  } = options;
  const defaults = backbone ? defaultSettings : embeddingSettings;
  const settings = { ...defaults(data.train.length, Boolean(from)), ...chosen };
  const random = new Random(settings.seed);
  const report = async (progress: TrainProgress): Promise<void> => {
    await onProgress?.(progress);
    await nextTask();
  };

  const copies = augment(data.train, settings.augment, random);
  const start = startingHead(data, backbone, { from, architecture, variants }, random);
  const ahead = settings.epochs * (data.train.length + copies.length);
  const lists = [data.dev, data.train, copies];
  const [dev, originals, firstCopies] = backbone
    ? await featureSets(lists, start, backbone, store, async (done, total) => {
        await report({ stage: 'features', done, total, ahead });
        stop?.throwIfAborted();
      })
    : lists.map((sentences) => idSet(sentences, start));
  stop?.throwIfAborted();

  const engineName = backbone?.runner.info.name ?? (await engineNameOf(engine, host));
  const withLearner = async <Result>(
    head: Head,
    use: (learner: Learner) => Promise<Result>,
  ): Promise<Result> => {
    const learner = await startLearner(host, engineName, head, settings, random);
    return use(learner).finally(() => learner.dispose());
  };
  const holdToStart = async (sets: SentenceSet[]): Promise<void> =>
    from &&
    withLearner(from, async (teacher) => {
      for (const set of sets) await set.holdTo(teacher, from.labels, data.train.length < FEW_SENTENCES);
    });
  await holdToStart([originals, firstCopies]);
  const before = from && (await withLearner(from, (teacher) => dev.predict(teacher)));

  return withLearner(start, async (learner) => {
    let altered = firstCopies;
    let best: Checkpoint | undefined;
    for (let epoch = 1, done = 0; ; epoch++) {
      // New copies cost little when no backbone has to read them.
      if (!backbone && epoch > 1) {
        altered = idSet(augment(data.train, settings.augment, random), start);
        await holdToStart([altered]);
      }
      const chunks = [...originals.chunks, ...altered.chunks];
      const total = done + (settings.epochs - epoch + 1) * (originals.owners.size + altered.owners.size);
      const doneBefore = done;
      let losses = 0;
      for await (const examples of batchesOf(chunks, settings.batchSize, random)) {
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

async function engineNameOf(choice: EngineChoice, host: EngineHost): Promise<EngineInfo['name']> {
  const engine = await selectEngine(choice, { ...host, wasm: { ...host.wasm, threads: 1 } });
  engine.dispose();
  return engine.info.name;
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
