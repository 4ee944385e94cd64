// The training worker's entry. It has a backbone of its own, so that tagging never waits for a step.
import { writeHead, type Head } from '../model/head.ts';
import { withScratchStore } from '../store/scratch-features.ts';
import { loadBackbone, readHeadFiles } from '../tagger/local-tagger.ts';
import { datasetOf } from '../train/dataset.ts';
import { memoryStore, type FeatureStore } from '../train/features.ts';
import { loadStart } from '../train/start.ts';
import { train, type Trained, type TrainProgress } from '../train/trainer.ts';
import { offer, reporter } from './offer.ts';
import { browserPlatform } from './platform.ts';
import type { Locations } from './protocol.ts';
import type { HeadFile, TrainOutcome, TrainReport, TrainRequest, TrainService } from './train-protocol.ts';

/** Their features, with those of the altered copies, take about 400 MB. */
const MOST_CHARACTERS_IN_MEMORY = 350_000;

/** Short epochs would otherwise spend their time writing heads. */
const CHECKPOINT_EVERY_MS = 10_000;

const stopper = new AbortController();

offer<TrainService>({ train: run, stop: () => stopper.abort() });

async function run(id: number, request: TrainRequest, locations: Locations): Promise<TrainOutcome> {
  const platform = browserPlatform(locations);
  const data = datasetOf(request.train, request.dev);
  const { architecture, engine } = request;
  const [start] = request.from ? await readHeadFiles(platform, request.from, request.backbone) : [];
  const { from, backbone } = await loadStart(
    start && { ...start, source: 'The starting head' },
    architecture,
    () => loadBackbone(platform, { backbone: request.backbone, engine, signal: stopper.signal }),
  );
  const trainIn = (store: FeatureStore): Promise<Trained> =>
    train(data, backbone, platform, {
      ...request.settings,
      from,
      architecture,
      engine,
      store,
      stop: stopper.signal,
      onProgress: relay(reporter(id)),
    });

  const characters = [...data.train, ...data.dev].reduce((sum, { text }) => sum + text.length, 0);
  const { head, comparison } = await (backbone && characters > MOST_CHARACTERS_IN_MEMORY
    ? withScratchStore(trainIn)
    : trainIn(memoryStore()));
  return { head: fileOf(head), comparison };
}

function relay(send: (report: TrainReport) => void): (progress: TrainProgress) => void {
  let unsent: Head | undefined;
  let sentAt = -Infinity;
  return (progress) => {
    if (progress.stage !== 'epoch') return send(progress);
    unsent = progress.best ?? unsent;
    const best = unsent && performance.now() - sentAt > CHECKPOINT_EVERY_MS ? fileOf(unsent) : undefined;
    if (best) [unsent, sentAt] = [undefined, performance.now()];
    send({ stage: 'epoch', f1: progress.dev?.overall.f1, best });
  };
}

function fileOf(head: Head): HeadFile {
  return { bytes: writeHead(head), labels: head.labels, backbone: head.backbone };
}
