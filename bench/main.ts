// `npm run bench`: Zhuanming and transformers.js side by side in one Chromium, from text to entities.
import { availableParallelism, cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '../src/cli/options.ts';
import { packageFile } from '../src/node/package-files.ts';
import { launchChromium } from './browser.ts';
import { contendersOn } from './contenders.ts';
import { charactersIn, readSentences, sampleOf } from './corpus.ts';
import { figuresOf, ratiosOf } from './figures.ts';
import { ensurePeerModel, ensurePeersInstalled } from './peers.ts';
import { ENGINES, type EngineName } from './protocol.ts';
import { formatReport, type Report } from './report.ts';
import { runRounds } from './rounds.ts';
import { openSite } from './site.ts';

interface Options {
  engine: EngineName;
  corpus: string;
  sentences: number;
  rounds: number;
  everyExport?: boolean;
  json?: boolean;
}

async function benchmark({ engine, corpus, sentences, rounds, everyExport }: Options): Promise<Report> {
  const sample = sampleOf(await readSentences(corpus), sentences);
  const { singles, bulk } = sample.timed;
  const bulkCharacters = charactersIn(bulk);
  ensurePeersInstalled();
  ensurePeerModel();
  using site = await openSite();
  await using browser = await launchChromium(engine);
  const visits = await runRounds({ browser, site, sample }, contendersOn(engine, everyExport), rounds);
  const contenders = [...visits].map(([contender, results]) => figuresOf(contender, results, bulkCharacters));
  return {
    ratios: ratiosOf(contenders),
    machine: { browser: browser.version(), cpu: cpus()[0].model.trim(), cores: availableParallelism() },
    workload: {
      corpus: basename(corpus),
      rounds,
      singles: singles.length,
      bulk: bulk.length,
      bulkCharacters,
    },
    contenders,
  };
}

/** npm runs scripts in the package's root, wherever the command was typed. */
function fromCallersFolder(path: string): string {
  return resolve(process.env.INIT_CWD ?? '', path);
}

const options = new Command('npm run bench --')
  .description('Times Zhuanming and transformers.js side by side in one Chromium, from text to entities.')
  .addOption(new Option('--engine <name>', 'what both sides compute on').choices(ENGINES).default('wasm'))
  .addOption(
    new Option('--corpus <file>', 'JSONL or JSONL.gz, with a "text" on each line')
      .argParser(fromCallersFolder)
      .default(packageFile('bench/sentences.jsonl'), 'made-up sentences in the style of news'),
  )
  .option('--sentences <count>', 'how many to time: a third one by one, the rest in bulk', wholeNumber(2), 60)
  .option('--rounds <count>', 'how many turns each contender has', wholeNumber(1), 4)
  .option('--every-export', 'try the peers in every precision, fused and not')
  .option('--json', 'print the ratios and the raw figures as JSON')
  .parse()
  .opts<Options>();

try {
  const report = await benchmark(options);
  console.log(options.json ? JSON.stringify(report) : formatReport(report));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
