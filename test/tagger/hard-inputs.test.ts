import { describe, expect, test } from 'vitest';
import { fromJsonl, toJsonl } from '../../src/formats/jsonl.ts';
import { tagCount } from '../../src/text/tags.ts';
import { gazetteerPipeline, pipelineWith, TAGS, tokenizerFor } from '../support/fixed-scores.ts';

/** Label, text, and start in code points. */
type Expected = [label: string, text: string, start: number];

const CASES: [string, string, ...Expected[]][] = [
  ['emoji count as one code point', '🎉🎉岑书遥调到了成都。', ['PER', '岑书遥', 2], ['LOC', '成都', 8]],
  ['a rare character stays in its name', '祁𬬻舟出生在兰州。', ['PER', '祁𬬻舟', 0], ['LOC', '兰州', 6]],
  [
    'each CR counts',
    '会议纪要\r\n\r\n主持人：裴知屿\r\n地点：厦门',
    ['PER', '裴知屿', 12],
    ['LOC', '厦门', 20],
  ],
  [
    'blanks shift nothing',
    '\u3000\u3000闻照棠和 卫澜舟\t同去了昆明。',
    ['PER', '闻照棠', 2],
    ['PER', '卫澜舟', 7],
    ['LOC', '昆明', 14],
  ],
  [
    'invisible characters shift nothing',
    '\ue123请联系\u200c\u200b蔺初霁\u200b，她在西宁。',
    ['PER', '蔺初霁', 6],
    ['LOC', '西宁', 13],
  ],
  [
    'characters that grow under NFKC shift nothing',
    '第Ⅲ期㈱项目由ＱＬＸ集团的简慕川负责。',
    ['ORG', 'ＱＬＸ集团', 7],
    ['PER', '简慕川', 13],
  ],
  ['list numbers are not part of a word', '①TCL集团2️⃣TCL集团', ['ORG', 'TCL集团', 1], ['ORG', 'TCL集团', 9]],
  ['signs after a word are not part of it', 'IBM™和IBM¹', ['ORG', 'IBM', 0], ['ORG', 'IBM', 5]],
  ['capitals are kept', '陆听澜在QXB银行工作。', ['PER', '陆听澜', 0], ['ORG', 'QXB银行', 4]],
  [
    'word pieces do not show',
    '霍星阑加入了Zelvorix实验室。',
    ['PER', '霍星阑', 0],
    ['ORG', 'Zelvorix实验室', 6],
  ],
  ['traditional forms are kept', '鄺雲嶠連續三年在廣州任職。', ['PER', '鄺雲嶠', 0], ['LOC', '廣州', 8]],
  [
    'text past 512 tokens is tagged',
    `${'天气晴朗，大家照常上班。'.repeat(50)}最后到的是厉晚舟。`,
    ['PER', '厉晚舟', 605],
  ],
  [
    'a name inside a longer one does not split it',
    '麦景珩（麦景珩面包店）位于佛山。',
    ['PER', '麦景珩', 0],
    ['ORG', '麦景珩面包店', 4],
    ['LOC', '佛山', 13],
  ],
  ['a blank after a name is not part of it', '尹溪亭 去了大理', ['PER', '尹溪亭', 0], ['LOC', '大理', 6]],
  [
    'commas and line ends part a table',
    '姓名,城市\n穆清嘉,郑州\n',
    ['PER', '穆清嘉', 6],
    ['LOC', '郑州', 10],
  ],
  ['markup is only text', '<b>乔予墨</b>&amp;同事在珠海', ['PER', '乔予墨', 3], ['LOC', '珠海', 18]],
  ['an entity may start at 0', '鹿鸣岐在太原。', ['PER', '鹿鸣岐', 0], ['LOC', '太原', 4]],
  [
    'each line has its own entities',
    '应怀瑾来了。\n经过三个多月的反复讨论，大家终于决定把今年的秋季交流会放在哈尔滨举行。',
    ['PER', '应怀瑾', 0],
    ['LOC', '哈尔滨', 36],
  ],
];

test.each(CASES)('%s', async (_, text, ...expected) => {
  const { pipeline } = gazetteerPipeline(Object.fromEntries(expected.map(([label, name]) => [name, label])));
  const [document] = await pipeline.tagAll([text]);
  for (const entity of document.entities) expect(text.slice(entity.start, entity.end)).toBe(entity.text);

  const line = toJsonl(document);
  expect(JSON.parse(line)).toMatchObject({
    text,
    entities: expected.map(([label, name, start]) => ({
      label,
      text: name,
      start,
      end: start + [...name].length,
    })),
  });
  expect(document).toMatchObject(fromJsonl(line));
});

test('the library counts UTF-16 units', async () => {
  const { pipeline } = gazetteerPipeline({ 岑书遥: 'PER', 成都: 'LOC' });
  const [{ entities }] = await pipeline.tagAll(['🎉🎉岑书遥调到了成都。']);
  expect(entities).toMatchObject([
    { start: 4, end: 7 },
    { start: 10, end: 12 },
  ]);
});

test('an entity across a window edge is found once, whole', async () => {
  const name = '澄屿远洋科技有限公司';
  const { pipeline } = gazetteerPipeline({ [name]: 'ORG' });
  const filler = '大家都在等消息'.repeat(75);
  for (let start = 0; start <= 520; start++) {
    const before = filler.slice(0, start) + name;
    for (const { entities } of await pipeline.tagAll([`${before}发布了公告`, before + filler.slice(start)])) {
      expect(entities).toMatchObject([{ start, end: start + 10, label: 'ORG', text: name }]);
    }
  }
});

test('an entity longer than a window is found whole', async () => {
  const tokenizer = tokenizerFor('长');
  const [{ id }] = tokenizer.tokenize('长');
  const insideOrg = tagCount(2) + 1;
  const { pipeline } = pipelineWith(tokenizer, ({ ids }) => {
    const scores = new Float32Array(ids.length * TAGS);
    ids.forEach((token, i) =>
      token === id
        ? scores.fill(5, i * TAGS + insideOrg - 1, i * TAGS + insideOrg + 2)
        : (scores[i * TAGS] = 9),
    );
    ids.forEach((token, i) => token === id && (scores[i * TAGS + insideOrg] = 9));
    return scores;
  });
  const [{ entities }] = await pipeline.tagAll([`在${'长'.repeat(400)}里`]);
  expect(entities).toMatchObject([{ start: 1, end: 401, label: 'ORG' }]);
});

test.each(['', '\n\n \u3000\n', '\u200b\ufeff'])('%j has no entities and costs no batch', async (text) => {
  const { pipeline, batches } = gazetteerPipeline({ 成都: 'LOC' });
  expect(await pipeline.tagAll([text])).toEqual([{ text, entities: [] }]);
  expect(batches).toEqual([]);
});

test('scores that favour illegal moves still give whole entities', async () => {
  const [beginPer, insidePer, endPer, insideLoc, endLoc] = [1, 2, 3, 6, 7];
  const favoured = [0, insideLoc, endLoc, 0, insidePer, insidePer, endPer, 0];
  const { pipeline } = pipelineWith(tokenizerFor(''), () => {
    const scores = new Float32Array(favoured.length * TAGS);
    favoured.forEach((tag, i) => (scores[i * TAGS + tag] = 10));
    scores[4 * TAGS + beginPer] = 1;
    return scores;
  });
  const [{ entities }] = await pipeline.tagAll(['苏州的易栖梧']);
  expect(entities).toMatchObject([
    { start: 0, end: 2, label: 'LOC' },
    { start: 3, end: 6, label: 'PER' },
  ]);
});

describe('a long text', () => {
  const names = { 商砚宁: 'PER', 长沙: 'LOC' };
  const sentence = '商砚宁今天上午从长沙出发去参加年度会议。';
  const varied = Array.from({ length: 1000 }, (_, i) => i + sentence).join('');

  test('of one sentence repeated gives every span and is scored once', async () => {
    const { pipeline, batches } = gazetteerPipeline(names);
    const [{ entities }] = await pipeline.tagAll([sentence.repeat(1000)]);
    expect(entities.map(({ start }) => start)).toEqual(
      Array.from({ length: 2000 }, (_, i) => 20 * (i >> 1) + 8 * (i % 2)),
    );
    expect(batches).toHaveLength(1);
  });

  test('goes in batches of a bounded size, and reports each entity once as it goes', async () => {
    const { pipeline, batches } = gazetteerPipeline(names, { batchTokens: 300 });
    const reports: { done: number; entities: unknown[] }[] = [];
    const [{ entities }] = await pipeline.tagAll([varied], {
      onProgress: (progress) => reports.push(progress),
    });
    expect(entities).toHaveLength(2000);
    expect(Math.max(...batches.map(({ ids }) => ids.length))).toBeLessThanOrEqual(300);
    expect(reports).toHaveLength(batches.length);
    expect(reports.flatMap((report) => report.entities)).toEqual(entities);
    expect(reports.at(-1)?.done).toBe(varied.length);
  });

  test.each([false, true])(
    'stops at a cancel, and can be tagged afterwards (on a GPU: %s)',
    async (concurrent) => {
      const { pipeline, batches } = gazetteerPipeline(names, { concurrent });
      const controller = new AbortController();
      const tagging = pipeline.tagAll([varied], {
        signal: controller.signal,
        onProgress: () => controller.abort(),
      });
      await expect(tagging).rejects.toMatchObject({ name: 'AbortError' });
      expect(batches).toHaveLength(concurrent ? 2 : 1);
      expect((await pipeline.tagAll([varied]))[0].entities).toHaveLength(2000);
    },
  );

  test('costs one sentence after an edit', async () => {
    const { pipeline, batches } = gazetteerPipeline(names);
    await pipeline.tagAll([varied]);
    batches.length = 0;
    const [{ entities }] = await pipeline.tagAll([varied.replace('500商', '500长沙的商')]);
    expect(entities).toHaveLength(2001);
    expect(batches.map(({ starts }) => starts.length - 1)).toEqual([1]);
  });
});
