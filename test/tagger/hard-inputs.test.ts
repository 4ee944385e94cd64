import { describe, expect, test } from 'vitest';
import { fromJsonl, toJsonl } from '../../src/formats/jsonl.ts';
import { tagCount } from '../../src/text/tags.ts';
import { gazetteerPipeline, pipelineWith, TAGS, tokenizerFor } from '../support/fixed-scores.ts';
import { HARD_ENTITIES } from '../support/hard-inputs.ts';

test.each(HARD_ENTITIES)('%s', async (_, text, ...expected) => {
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
