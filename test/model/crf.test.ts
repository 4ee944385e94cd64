import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Crf } from '../../src/model/networks/crf.ts';
import { allowOnly, forbidBadEdges, spansOf } from '../../src/text/tags.ts';
import { randomTensor, seeded } from '../support/random.ts';
import { SEEDED } from '../support/unicode.ts';

/** Two labels, spelt so that legality can be stated apart from the code under test. */
const LETTERS = 'OBIESbies';
const LEGAL = /^(O|S|BI*E|s|bi*e)*$/;
const TAGS = LETTERS.length;

function allPaths(length: number): number[][] {
  return length
    ? allPaths(length - 1).flatMap((path) => Array.from(LETTERS, (_, tag) => [...path, tag]))
    : [[]];
}

const legalPaths = [0, 1, 2, 3, 4, 5].map((length) =>
  allPaths(length).filter((path) => LEGAL.test(path.map((tag) => LETTERS[tag]).join(''))),
);

const problems = fc
  .tuple(fc.integer({ min: 1, max: 5 }), fc.nat(), fc.constantFrom(1, 8))
  .map(([length, seed, spread]) => {
    const random = seeded(seed);
    const transitions = randomTensor(random, [TAGS, TAGS], spread).values;
    const raw = randomTensor(random, [length, TAGS], spread).values;
    const weighed = legalPaths[length].map((path) => ({
      path,
      weight: Math.exp(
        path.reduce(
          (sum, tag, i) => sum + raw[i * TAGS + tag] + (i ? transitions[path[i - 1] * TAGS + tag] : 0),
          0,
        ),
      ),
    }));
    const total = weighed.reduce((sum, { weight }) => sum + weight, 0);
    const expectation = (value: (path: number[]) => number) =>
      weighed.reduce((sum, { path, weight }) => sum + (value(path) * weight) / total, 0);
    const scores = raw.slice();
    forbidBadEdges(
      scores,
      Array.from({ length }, (_, i) => ({ id: 0, start: i, end: i + 1, kind: 'plain' })),
    );
    return { crf: new Crf(transitions, TAGS), scores, weighed, total, expectation, random };
  });

test('Viterbi finds the best of all legal paths', () => {
  fc.assert(
    fc.property(problems, ({ crf, scores, weighed }) => {
      expect([...crf.bestPath(scores)]).toEqual(weighed.reduce((a, b) => (b.weight > a.weight ? b : a)).path);
    }),
    SEEDED,
  );
});

test("an entity's probability is the share of paths that hold it", () => {
  fc.assert(
    fc.property(problems, ({ crf, scores, expectation }) => {
      const best = crf.bestPath(scores);
      const spans = spansOf(best);
      const probabilities = crf.probabilities(scores, best, spans);
      spans.forEach(({ from, to }, i) => {
        const share = expectation((path) =>
          Number(path.slice(from, to).join() === best.slice(from, to).join()),
        );
        expect(probabilities[i]).toBeCloseTo(share, 8);
      });
    }),
    SEEDED,
  );
});

test('probabilities stay numbers when the scores are huge and contradict each other', () => {
  const random = seeded(1);
  const crf = new Crf(randomTensor(random, [TAGS, TAGS], 8).values, TAGS);
  const scores = randomTensor(random, [500, TAGS], 1e4).values;
  const best = crf.bestPath(scores);
  expect(crf.probabilities(scores, best, spansOf(best)).every((share) => share >= 0 && share <= 1)).toBe(
    true,
  );
});

test('the loss and its gradients agree with sums over all paths', () => {
  fc.assert(
    fc.property(problems, ({ crf, scores, weighed, total, expectation, random }) => {
      const gold = random.pick(weighed);
      const [dScores, dTransitions] = [new Float32Array(scores.length), new Float32Array(TAGS * TAGS)];
      const loss = crf.loss(scores, Uint16Array.from(gold.path), dScores, dTransitions);
      expect(loss).toBeCloseTo(-Math.log(gold.weight / total), 8);

      const expectGradient = (actual: number, count: (path: number[]) => number) =>
        expect(actual).toBeCloseTo(expectation(count) - count(gold.path), 5);
      dScores.forEach((gradient, at) =>
        expectGradient(gradient, (path) => Number(path[Math.floor(at / TAGS)] === at % TAGS)),
      );
      dTransitions.forEach((gradient, move) =>
        expectGradient(gradient, (path) => path.filter((tag, i) => path[i - 1] * TAGS + tag === move).length),
      );
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test('with a label unknown, the loss is that of all paths that differ only in it', () => {
  fc.assert(
    fc.property(problems, ({ crf, scores, weighed, expectation, random }) => {
      const withoutSecond = (path: number[]) => path.map((tag) => (tag > 4 ? 0 : tag));
      const gold = withoutSecond(random.pick(weighed).path);
      const fits = (path: number[]) => Number(withoutSecond(path).join() === gold.join());
      const [dScores, dTransitions] = [new Float32Array(scores.length), new Float32Array(TAGS * TAGS)];
      const loss = crf.partialLoss(
        scores,
        allowOnly(scores, Uint16Array.from(gold), [1]),
        dScores,
        dTransitions,
      );
      expect(loss).toBeCloseTo(-Math.log(expectation(fits)), 8);
      dScores.forEach((gradient, at) => {
        const has = (path: number[]) => Number(path[Math.floor(at / TAGS)] === at % TAGS);
        const given = expectation((path) => has(path) * fits(path)) / expectation(fits);
        expect(gradient).toBeCloseTo(expectation(has) - given, 5);
      });
    }),
    { ...SEEDED, numRuns: 30 },
  );
});
