// A task that a head can learn in seconds on a random backbone. It runs in Node and in a browser.
import type { EngineHost } from '../../src/model/engines/select.ts';
import { needsBackbone } from '../../src/model/architectures.ts';
import { writeHead } from '../../src/model/head.ts';
import { bertSlots } from '../../src/model/networks/bert.ts';
import { quantize } from '../../src/model/weights/quantize.ts';
import { mapTree } from '../../src/model/weights/tree.ts';
import { writeBackbone } from '../../src/model/backbone.ts';
import { loadBackbone, LocalTagger, type Platform } from '../../src/tagger/local-tagger.ts';
import { datasetOf, marking } from '../../src/train/dataset.ts';
import { train, type TrainOptions } from '../../src/train/trainer.ts';
import { randomTensor, seeded } from './random.ts';

const [SURNAMES, GIVEN, PLACES, OTHERS] = ['张王李', '明华强丽', '苏杭广', '在去了的和是很好'].map((text) => [
  ...text,
]);
const vocabulary = [
  '[UNK]',
  '[CLS]',
  '[SEP]',
  '[unused1]',
  '州',
  ...SURNAMES,
  ...GIVEN,
  ...PLACES,
  ...OTHERS,
];

function toyPlatform(host: EngineHost): Platform {
  const random = seeded(1);
  const sizes = { vocabulary: vocabulary.length, width: 32, heads: 2, feedForward: 32, layers: 1 };
  const weights = mapTree(bertSlots(sizes), ({ shape }, name) => {
    const tensor = randomTensor(random, shape, name === 'tokens' ? 1 : 0.05, name.endsWith('gain') ? 1 : 0);
    return shape.length === 2 ? quantize(tensor) : tensor;
  });
  const file = writeBackbone({ id: 'toy', sizes, vocabulary, featureLayers: [1], weights });
  return {
    ...host,
    readBuiltIn: () => Promise.resolve(file),
    read: () => Promise.reject(new Error('No files here.')),
  };
}

function toySentences(labels: string[]) {
  const random = seeded(2);
  const filler = () => Array.from({ length: 1 + random.below(3) }, () => random.pick(OTHERS)).join('');
  return Array.from({ length: 120 }, () => {
    const person = random.pick(SURNAMES) + random.pick(GIVEN);
    const [before, between] = [filler(), filler()];
    const place = before.length + 2 + between.length;
    return {
      text: `${before}${person}${between}${random.pick(PLACES)}州${filler()}`,
      entities: [
        { start: before.length, end: before.length + 2, label: 'PER' },
        { start: place, end: place + 2, label: 'LOC' },
      ].filter(({ label }) => labels.includes(label)),
    };
  });
}

/** Trains a head, saves it, loads it and tags a new sentence with it. */
export async function trainToyHead(
  host: EngineHost,
  options: TrainOptions = {},
  labels = ['PER', 'LOC'],
  engine: 'wasm' | 'webgpu' = 'wasm',
) {
  const platform = toyPlatform(host);
  const architecture = options.from?.architecture ?? options.architecture ?? 'dfm';
  const backbone = needsBackbone(architecture) ? await loadBackbone(platform, { engine }) : undefined;
  const { head, comparison } = await train(datasetOf(marking(toySentences(labels))), backbone, host, {
    epochs: 3,
    augment: 20,
    engine,
    ...options,
  }).finally(() => backbone?.runner.dispose());
  const bytes = writeHead(head);
  const tagger = await LocalTagger.create(platform, { model: bytes, engine: 'wasm' });
  const { entities } = await tagger.tag('很好的王丽是去了杭州的');
  tagger.dispose();
  return { head, comparison, bytes, found: entities.map(({ label, text }) => `${label} ${text}`) };
}
