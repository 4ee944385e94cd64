// A training step of the whole head, beside one of its BiLSTM alone in TensorFlow.js. Both run in Node.
import { register } from 'node:module';
import { availableParallelism, cpus } from 'node:os';
import { Command, Option } from 'commander';
import { wholeNumber } from '../src/cli/options.ts';
import { DFM_SIZES } from '../src/model/networks/dfm.ts';
import { nodePlatform } from '../src/node/platform.ts';
import { startLearner } from '../src/train/learner.ts';
import { Random } from '../src/train/random.ts';
import { randomExample, randomHead } from '../test/support/random-training.ts';
import { median } from './figures.ts';
import { ensurePeersInstalled } from './peers.ts';
import { ENGINES, type EngineName } from './protocol.ts';
import { startPeer } from './training-peer.ts';

const [SENTENCES, TOKENS, FEATURES] = [32, 64, 768];
const LABELS = ['PER', 'LOC', 'ORG'];
/** How many times a run's memory is read. */
const READINGS = 5;

interface Options {
  engine: EngineName;
  steps: number;
  peerSteps: number;
  threads: number;
  json?: boolean;
}

/** The median time of a step, and the process's memory along the way. One more step comes first, to warm up. */
async function measure(step: () => Promise<unknown>, count: number) {
  await step();
  const times: number[] = [];
  const memory: { step: number; residentMb: number }[] = [];
  while (times.length < count) {
    const start = performance.now();
    await step();
    times.push(performance.now() - start);
    if (times.length >= ((memory.length + 1) * count) / READINGS)
      memory.push({ step: times.length, residentMb: Math.round(process.memoryUsage.rss() / 1e6) });
  }
  return { stepMs: median(times), memory };
}

async function measureOurs({ engine, steps, threads }: Options) {
  const random = new Random(1);
  const head = randomHead(random, { features: FEATURES, ...DFM_SIZES }, LABELS);
  const examples = Array.from({ length: SENTENCES }, () => randomExample(random, head, TOKENS));
  const host = { ...nodePlatform, wasm: { ...nodePlatform.wasm, threads } };
  const learner = await startLearner(host, engine, head, { dropout: 0.3, weightDecay: 0.1 }, random);
  try {
    // A rate too low to learn the batch, whose gradients would then vanish.
    const figures = await measure(() => learner.step(examples, 1e-5), steps);
    if (learner.engine.name !== engine)
      throw new Error(`${engine} failed, and ${learner.engine.name} took over.`);
    return { engine: learner.engine, ...figures };
  } finally {
    learner.dispose();
  }
}

async function benchmark(options: Options): Promise<void> {
  ensurePeersInstalled();
  register('./shader-loader.mjs', import.meta.url);
  const ours = await measureOurs(options);
  const peer = await measure(
    await startPeer(options.engine, [SENTENCES, TOKENS, FEATURES]),
    options.peerSteps,
  );
  const ratio = peer.stepMs / ours.stepMs;
  const cpu = cpus()[0].model.trim();
  if (options.json) return console.log(JSON.stringify({ ratio, cpu, ours, peer }));

  const where =
    ours.engine.adapter ?? `${cpu}; threads: ${ours.engine.threads} for Zhuanming, 1 for TensorFlow.js`;
  console.log(`A training step of ${SENTENCES} × ${TOKENS} tokens on ${options.engine} (${where})`);
  console.log(`Zhuanming, the whole head: ${ours.stepMs.toFixed(1)} ms`);
  console.log(`tf.layers, the BiLSTM alone: ${peer.stepMs.toFixed(1)} ms, ${ratio.toFixed(1)} times as long`);
  console.log(
    `Our memory: ${ours.memory.map(({ step, residentMb }) => `${residentMb} MB at step ${step}`).join(', ')}`,
  );
}

await new Command('npx tsx bench/training.ts')
  .description('Times a training step of the whole head, and one of a tf.layers BiLSTM alone.')
  .addOption(new Option('--engine <name>', 'what both sides compute on').choices(ENGINES).default('wasm'))
  .option('--steps <count>', 'how many steps Zhuanming takes', wholeNumber(1), 1000)
  .option('--peer-steps <count>', 'how many TensorFlow.js takes', wholeNumber(1), 5)
  .option(
    '--threads <count>',
    "Zhuanming's on wasm. TensorFlow.js has one in Node",
    wholeNumber(1),
    availableParallelism(),
  )
  .option('--json', 'print the figures as JSON')
  .action(benchmark)
  .parseAsync()
  .catch((error: unknown) => {
    console.error((error as Error).message);
    process.exitCode = 1;
  });
