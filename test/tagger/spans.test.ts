import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromJsonl, toJsonl } from '../../src/formats/jsonl.ts';
import { mergeHeads } from '../../src/tagger/decode.ts';
import { pipelineWith, TAGS, tokenizerFor } from '../support/fixed-scores.ts';
import { randomTensor, seeded } from '../support/random.ts';
import { anyText, SEEDED } from '../support/unicode.ts';

const tokenizer = tokenizerFor('张三李四的在京。，');

function splitsPair(text: string, offset: number) {
  return offset > 0 && text.codePointAt(offset - 1)! > 0xffff;
}

test('any text and any scores give ordered spans that slice the untouched input', async () => {
  let found = 0;
  await fc.assert(
    fc.asyncProperty(anyText, fc.nat(), fc.constantFrom(1, 30, 3000), async (text, seed, spread) => {
      const random = seeded(seed);
      const { pipeline } = pipelineWith(
        tokenizer,
        ({ ids }) => randomTensor(random, [ids.length, TAGS], spread).values,
      );
      const [document] = await pipeline.tagAll([text]);
      expect(document.text).toBe(text);
      let free = 0;
      for (const { start, end, score, text: name } of document.entities) {
        expect(start).toBeGreaterThanOrEqual(free);
        expect(end).toBeGreaterThan(start);
        expect(name).toBe(text.slice(start, end));
        expect(name).not.toMatch(/^\p{White_Space}|\p{White_Space}$|[\n\r\u2028]/u);
        expect(splitsPair(text, start) || splitsPair(text, end)).toBe(false);
        expect(score >= 0 && score <= 1).toBe(true);
        free = end;
        found++;
      }
      expect(document).toMatchObject(fromJsonl(toJsonl(document)));
    }),
    SEEDED,
  );
  expect(found).toBeGreaterThan(1000);
});

test('no entity has an edge inside a word', async () => {
  const random = seeded(3);
  const { pipeline } = pipelineWith(
    tokenizer,
    ({ ids }) => randomTensor(random, [ids.length, TAGS], 5).values,
  );
  const documents = await pipeline.tagAll(
    Array.from({ length: 50 }, (_, i) => `在Zelvorix的${i}Labs 2049京`),
  );
  const edges = documents.flatMap(({ text, entities }) =>
    entities.flatMap(({ start, end }) =>
      [start, end].map((edge) => text.slice(Math.max(edge - 1, 0), edge + 1)),
    ),
  );
  expect(edges.length).toBeGreaterThan(100);
  expect(edges.filter((pair) => /^\w\w$/.test(pair))).toEqual([]);
});

test("where heads' spans overlap, the likelier wins", () => {
  const span = (start: number, end: number, label: string, score: number) => ({ start, end, label, score });
  const general = [span(0, 3, 'PER', 0.9), span(5, 7, 'LOC', 0.6), span(12, 14, 'LOC', 0.5)];
  const resume = [span(0, 2, 'NAME', 0.8), span(5, 10, 'ORG', 0.7), span(10, 12, 'TITLE', 0.9)];
  const merged = mergeHeads(
    [
      { spans: general, score: 0.3 },
      { spans: resume, score: 0.5 },
    ],
    14,
  );
  expect(merged).toEqual({ spans: [general[0], resume[1], resume[2], general[2]], score: 0.3 });
});
