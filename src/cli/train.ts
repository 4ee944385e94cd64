import { readFile, rename } from 'node:fs/promises';
import { Command, Option } from 'commander';
import * as v from 'valibot';
import { ARCHITECTURES, type Architecture } from '../model/architectures.ts';
import { writeHead } from '../model/head.ts';
import { folderStore, writeWhole } from '../node/files.ts';
import { nodePlatform } from '../node/platform.ts';
import { loadBackbone, readHeadFiles } from '../tagger/local-tagger.ts';
import { train, type TrainProgress } from '../train/trainer.ts';
import { datasetOf, labelsOf, marking, type Dataset } from '../train/dataset.ts';
import type { TrainSettings } from '../train/settings.ts';
import { loadStart } from '../train/start.ts';
import { readLabelled } from './input.ts';
import {
  backboneOption,
  commaList,
  engineOption,
  fraction,
  predictionsOption,
  wholeNumber,
  type BackboneFlags,
} from './options.ts';
import { ProgressBar, withDownloadBar } from './progress.ts';
import { claimUnfinished, requireOwnFile, temporaryFolder } from './train-files.ts';
import { describeComparison, explainLabels } from './train-report.ts';

interface TrainFlags extends BackboneFlags, Partial<TrainSettings> {
  out: string;
  dev?: string;
  from?: string;
  labels?: string[];
  cache?: string;
  arch?: Architecture;
  variants?: string;
  threads?: number;
  acceptPredictions?: boolean;
}

export const trainCommand = new Command('train')
  .description('train a head on labelled data; settings left out are chosen from its size')
  .argument('<data>', 'labelled data: a file, a folder or a zip')
  .requiredOption('--out <head>', 'the head file to write')
  .option('--dev <file>', 'labelled data that picks the best epoch (default: a part of the data)')
  .option('--from <name|path>', 'a head to go on from; it keeps its labels and gains those of the data')
  .option(
    '--labels <A,B>',
    'the labels of which the data marks every mention (default: those in it)',
    commaList,
  )
  .addOption(new Option('--arch <name>', 'the network of a new head (default: dfm)').choices(ARCHITECTURES))
  .option(
    '--variants <file>',
    'for a new head with no backbone, a JSON object of characters to read as others',
  )
  .option('--cache <folder>', "keep the backbone's features here, for later runs")
  .option('--epochs <n>', 'passes over the data', wholeNumber(1))
  .option('--seed <n>', 'the same seed gives the same head', wholeNumber(0))
  .option('--batch-size <n>', 'sentences in a step', wholeNumber(1))
  .option('--learning-rate <x>', 'the peak rate', fraction)
  .option('--dropout <x>', 'the share of features hidden in training', fraction)
  .option('--weight-decay <x>', "AdamW's decay", fraction)
  .option('--augment <n>', 'altered copies of sentences to add', wholeNumber(0))
  .option('--threads <n>', 'for the wasm engine (default: every core)', wholeNumber(1, 256))
  .addOption(predictionsOption)
  .addOption(backboneOption)
  .addOption(engineOption)
  .action(
    async (
      file: string,
      {
        out,
        dev,
        from,
        labels,
        cache,
        arch,
        variants,
        threads,
        acceptPredictions,
        backbone: name,
        engine,
        ...settings
      }: TrainFlags,
    ) => {
      if (settings.learningRate === 0) throw new Error('Nothing is learnt at a --learning-rate of 0.');
      const data = await readDataset(file, { dev, labels, acceptPredictions });
      requireOwnFile(out, [file, dev]);
      const startFile = from ? (await readHeadFiles(nodePlatform, from, name))[0] : undefined;
      const bestSoFar = await claimUnfinished(out);
      console.error(
        `${data.train.length} sentences to train on and ${data.dev.length} to check with. Labels: ${data.labels.join(', ') || 'none'}.`,
      );

      const platform = { ...nodePlatform, wasm: { ...nodePlatform.wasm, ...(threads && { threads }) } };
      const { from: start, backbone } = await loadStart(startFile, arch, () =>
        withDownloadBar((onProgress) => loadBackbone(platform, { backbone: name, engine, onProgress })),
      );
      if (variants && (start || backbone))
        throw new Error(
          '--variants is only for a new head with no backbone. Any other keeps the vocabulary that it has.',
        );
      explainLabels(data, start?.labels ?? [], labels);
      const store = backbone && folderStore(cache ?? temporaryFolder());
      const { comparison } = await train(data, backbone, platform, {
        ...settings,
        from: start,
        architecture: arch,
        variants: variants ? await readVariants(variants) : undefined,
        engine,
        store,
        onProgress: reporter(bestSoFar),
      });
      backbone?.runner.dispose();
      await rename(bestSoFar, out);
      if (comparison) console.error(describeComparison(comparison));
      console.error(`Wrote ${out}. Use it with: zhuanming tag --model ${out}`);
    },
  );

async function readDataset(
  file: string,
  { dev: devFile, labels, acceptPredictions }: Partial<TrainFlags>,
): Promise<Dataset> {
  const documents = await readLabelled(file, acceptPredictions);
  const dev = devFile ? await readLabelled(devFile, acceptPredictions) : undefined;
  return datasetOf(
    marking(documents, labels),
    dev && marking(dev, labels ?? labelsOf([...documents, ...dev])),
  );
}

async function readVariants(file: string): Promise<Record<string, string>> {
  const text = await readFile(file, 'utf8');
  const Character = v.pipe(v.string(), v.regex(/^.$/u));
  const table = v.safeParse(v.pipe(v.string(), v.parseJson(), v.record(Character, Character)), text);
  if (table.success) return table.output;
  throw new Error(`${file} is not a JSON object of single characters, such as {"國": "国"}.`);
}

function reporter(bestSoFar: string): (progress: TrainProgress) => Promise<void> {
  const bars = {
    features: new ProgressBar('Reading', 'sentences'),
    steps: new ProgressBar('Training', 'sentences'),
  };
  return async (progress) => {
    if (progress.stage !== 'features') bars.features.hide();
    if (progress.stage !== 'epoch') return bars[progress.stage].update(progress.done, progress.total);
    bars.steps.hide();
    const { epoch, loss, dev, best } = progress;
    if (best) await writeWhole(bestSoFar, writeHead(best));
    const score = dev ? `, dev F1 ${dev.overall.f1.toFixed(2)}${best ? ' (best so far)' : ''}` : '';
    console.error(`Epoch ${epoch}: loss ${loss.toFixed(3)}${score}`);
  };
}
