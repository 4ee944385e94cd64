import { expect, test } from 'vitest';
import { termsIn } from '../../src/formats/dictionary.ts';
import { withDictionary } from '../../src/tagger/dictionary.ts';

const TEXT = '麦景珩（麦景珩面包店）位于佛山。AI和FAIR';
const entities = [
  { start: 4, end: 10, label: 'ORG', text: '麦景珩面包店', score: 0.9 },
  { start: 13, end: 15, label: 'LOC', text: '佛山', score: 0.9 },
];
const model = {
  async tag(text, { onProgress }) {
    onProgress({ done: 16, entities, sentences: [] });
    onProgress({ done: text.length, entities: [], sentences: [] });
    return { text, entities };
  },
};
const many = Array.from({ length: 100_000 }, (_, i) => `麦${i}\tX`).join('\n');

test.each([
  ['does not split a longer entity', '麦景珩\tPER', ['PER 麦景珩', 'ORG 麦景珩面包店', 'LOC 佛山']],
  ['relabels an equal one', '佛山\tCITY', ['ORG 麦景珩面包店', 'CITY 佛山']],
  ['replaces a shorter one', '位于佛\tX', ['ORG 麦景珩面包店', 'X 位于佛']],
  ['that is never an entity removes only its own text', '佛山\tO\r\n\r\n面包店\tO', ['ORG 麦景珩面包店']],
  [
    'is not found inside a Latin word, among 100,000',
    `${many}\nAI\tT`,
    ['ORG 麦景珩面包店', 'LOC 佛山', 'T AI'],
  ],
])('a term %s', async (_, file, expected) => {
  const reported = [];
  const onProgress = (progress) => reported.push(...progress.entities);
  const { entities } = await withDictionary(model, termsIn(file)).tag(TEXT, { onProgress });
  expect(entities.map(({ label, start, end }) => `${label} ${TEXT.slice(start, end)}`)).toEqual(expected);
  expect(reported).toEqual(entities);
});

test.each([
  ['佛山 LOC', 'a term, a tab and a label'],
  ['佛山\tLOC\n佛山\tO', 'is O here, and LOC above'],
])('the dictionary %j is refused', (file, cause) => expect(() => termsIn(file)).toThrow(cause));

test('terms that begin alike are each found, in a text that is reported all at once', async () => {
  const text = '星槎，星槎三号，星槎三。\n';
  const atOnce = {
    async tag(text, { onProgress }) {
      onProgress({ done: text.length - 1, entities: [], sentences: [] });
      return { text, entities: [] };
    },
  };
  const tagger = withDictionary(atOnce, termsIn('星槎\tA\n星槎三号\tB'));
  const { entities } = await tagger.tag(text, { onProgress: () => undefined });
  expect(entities.map(({ label, start }) => label + start)).toEqual(['A0', 'B3', 'A8']);
});
