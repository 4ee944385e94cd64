// The training worker's entry. It has a backbone of its own, so that tagging never waits for a step.
import { readHead, writeHead, type Head } from '../model/head.ts';
import { withScratchStore } from '../store/scratch-features.ts';
import { loadBackbone, readHeadFiles } from '../tagger/local-tagger.ts';
import { datasetOf } from '../train/dataset.ts';
import { memoryStore, type FeatureStore } from '../train/features.ts';
import { train, type Trained, type TrainProgress } from '../train/trainer.ts';
import { browserPlatform } from './platform.ts';
import type { FromTrainer, HeadFile, ToTrainer, TrainOutcome, TrainRequest } from './train-protocol.ts';

/** Their features, with those of the altered copies, take about 400 MB. */
const MOST_CHARACTERS_IN_MEMORY = 350_000;

/** Short epochs would otherwise spend their time writing heads. */
const CHECKPOINT_EVERY_MS = 10_000;

const stopper = new AbortController();
const send = (message: FromTrainer): void => postMessage(message);

addEventListener('message', ({ data }: MessageEvent<ToTrainer>) => {
  if (data === 'stop') return stopper.abort();
  run(data.request, data.pageUrl).then(
    (outcome) => send({ outcome }),
    (error: Error) => send({ error: error.message }),
  );
});

async function run(request: TrainRequest, pageUrl: string): Promise<TrainOutcome> {
  const platform = browserPlatform(pageUrl, 'weights/');
  const data = datasetOf(request.train, request.dev);
  const [backbone, [start]] = await Promise.all([
    loadBackbone(platform, { backbone: request.backbone, engine: request.engine, signal: stopper.signal }),
    request.from ? readHeadFiles(platform, request.from, request.backbone) : [],
  ]);
  const from = start && readHead(start.bytes, 'The starting head', backbone);
  const trainIn = (store: FeatureStore): Promise<Trained> =>
    train(data, backbone, platform, {
      ...request.settings,
      from,
      store,
      stop: stopper.signal,
      onProgress: reporter(),
    });

  const characters = [...data.train, ...data.dev].reduce((sum, { text }) => sum + text.length, 0);
  const { head, comparison } = await (characters > MOST_CHARACTERS_IN_MEMORY
    ? withScratchStore(trainIn)
    : trainIn(memoryStore()));
  return { head: fileOf(head), comparison };
}

function reporter(): (progress: TrainProgress) => void {
  let unsent: Head | undefined;
  let sentAt = -Infinity;
  return (progress) => {
    if (progress.stage !== 'epoch') return send({ report: progress });
    unsent = progress.best ?? unsent;
    const best = unsent && performance.now() - sentAt > CHECKPOINT_EVERY_MS ? fileOf(unsent) : undefined;
    if (best) [unsent, sentAt] = [undefined, performance.now()];
    send({ report: { stage: 'epoch', f1: progress.dev?.overall.f1, best } });
  };
}

function fileOf(head: Head): HeadFile {
  return { bytes: writeHead(head), labels: head.labels, backbone: head.backbone };
}
