import { readFile } from 'node:fs/promises';
import { afterAll, expect, test } from 'vitest';
import { createTagger, type Document, type Entity } from '../../src/node/index.ts';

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
  for (const model of ['resume', await readFile('public/weights/resume.base.safetensors')]) {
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
