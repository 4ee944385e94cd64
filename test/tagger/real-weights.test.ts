import { readFile } from 'node:fs/promises';
import { afterAll, expect, test } from 'vitest';
import { createTagger, type Document, type Entity } from '../../src/node/index.ts';
import { MODEL_NAMES } from '../../src/tagger/catalogue.ts';
import { HARD_ENTITIES } from '../support/hard-inputs.ts';

const tagger = await createTagger({ engine: 'wasm' });
afterAll(() => tagger.dispose());

const found = ({ entities }: Document<Entity>) => entities.map(({ label, text }) => `${label} ${text}`);
const biography = '周明远，男，汉族，本科学历，现任海川科技有限公司总经理。';

test('the default model finds people, places and organisations', async () => {
  await tagger.setModel('general');
  const document = await tagger.tag('林晓梅昨天从杭州出发，参加了联合国教科文组织的会议。');
  expect(found(document)).toEqual(['PER 林晓梅', 'LOC 杭州', 'ORG 联合国教科文组织']);
  for (const { score } of document.entities) expect(score).toBeGreaterThan(0.8);
});

test('it finds nine in ten of the entities in the hard inputs', async () => {
  await tagger.setModel('general');
  const documents = await tagger.tagAll(HARD_ENTITIES.map(([, text]) => text));
  const wanted = HARD_ENTITIES.flatMap(([, , ...entities], i) =>
    entities.map(([label, text]) => found(documents[i]).includes(`${label} ${text}`)),
  );
  expect(wanted.filter(Boolean).length / wanted.length).toBeGreaterThanOrEqual(0.9);
});

test('a sentence gets the same spans and scores in both scripts', async () => {
  await tagger.setModel('general');
  const [simplified, traditional] = await tagger.tagAll(['郑晓岚从广州飞往伦敦。', '鄭曉嵐從廣州飛往倫敦。']);
  expect(found(traditional)).toEqual(['PER 鄭曉嵐', 'LOC 廣州', 'LOC 倫敦']);
  expect(traditional.entities.map(({ score }) => score)).toEqual(
    simplified.entities.map(({ score }) => score),
  );
});

test('the resume model reads forms and table rows', async () => {
  await tagger.setModel('resume');
  const form = '姓名：唐雨薇\n学历：硕士\n2017.09-2021.06\t湖南大学\t土木工程\t本科\n电话：13900001234';
  expect(found(await tagger.tag(form))).toEqual([
    'NAME 唐雨薇',
    'EDU 硕士',
    'ORG 湖南大学',
    'PRO 土木工程',
    'EDU 本科',
  ]);
});

test.each(MODEL_NAMES)('the base backbone has a %s head, which the compact one refuses', async (model) => {
  const onBase = await createTagger({ model, backbone: 'base', engine: 'wasm' });
  expect(found(await onBase.tag(biography))).toContain('ORG 海川科技有限公司');
  onBase.dispose();
  await expect(tagger.setModel(`public/weights/${model}.base.safetensors`)).rejects.toThrow(
    'trained on the backbone "base-1"',
  );
});

test('a blank parts two names', async () => {
  await tagger.setModel('general');
  expect(found(await tagger.tag('出席的有王建国 李秀兰 赵志强。'))).toEqual([
    'PER 王建国',
    'PER 李秀兰',
    'PER 赵志强',
  ]);
});

test('emoji are not taken for a name, and a rare character in one is', async () => {
  await tagger.setModel('general');
  expect(found(await tagger.tag('🎉🎉岑书遥调到了成都。祁𬬻舟出生在兰州。'))).toEqual([
    'PER 岑书遥',
    'LOC 成都',
    'PER 祁𬬻舟',
    'LOC 兰州',
  ]);
});

test('the resume model finds its fields, by name or as bytes', async () => {
  for (const model of ['resume', await readFile('public/weights/resume.compact.safetensors')]) {
    await tagger.setModel(model);
    expect(found(await tagger.tag(biography))).toEqual([
      'NAME 周明远',
      'RACE 汉族',
      'EDU 本科学历',
      'ORG 海川科技有限公司',
      'TITLE 总经理',
    ]);
  }
});

test('a call made after setModel uses the new models, without waiting for it', async () => {
  void tagger.setModel(['general', 'resume']);
  expect(found(await tagger.tag(`${biography}他住在苏州。`))).toEqual(
    expect.arrayContaining(['TITLE 总经理', 'LOC 苏州']),
  );
  expect(tagger.labels).toEqual(expect.arrayContaining(['PER', 'TITLE']));
});

test('a model that cannot be loaded leaves the current one in place', async () => {
  await tagger.setModel('general');
  await expect(tagger.setModel('generall')).rejects.toThrow('There is no model "generall"');
  expect(tagger.labels).toEqual(['LOC', 'ORG', 'PER']);
});

test('a line gets the same entities and scores alone as in a batch', async () => {
  const line = '应怀瑾来了。';
  await tagger.setModel('general');
  const alone = await tagger.tag(line);
  const fresh = await createTagger({ engine: 'wasm' });
  const [, batched] = await fresh.tagAll([
    '经过三个多月的反复讨论，大家终于决定把今年的秋季交流会放在哈尔滨举行。',
    line,
  ]);
  fresh.dispose();
  expect(alone.entities).not.toEqual([]);
  expect(batched).toEqual(alone);
  await expect(fresh.tag(line)).rejects.toThrow('disposed');
});
