import { expect, test } from 'vitest';
import { nodePlatform } from '../../src/node/platform.ts';
import { memoryStore } from '../../src/train/features.ts';
import type { TrainProgress } from '../../src/train/trainer.ts';
import { trainToyHead } from '../support/toy-task.ts';

const onThreads = (threads: number) => ({ ...nodePlatform, wasm: { ...nodePlatform.wasm, threads } });

test('a head learns its task', async () => {
  const epochs: Extract<TrainProgress, { stage: 'epoch' }>[] = [];
  const { found } = await trainToyHead(nodePlatform, {
    onProgress: (progress) => void (progress.stage === 'epoch' && epochs.push(progress)),
  });
  expect(found).toEqual(['PER 王丽', 'LOC 杭州']);
  expect(epochs[2].loss).toBeLessThan(epochs[0].loss / 2);
  expect(epochs[2].dev?.overall.f1).toBeGreaterThan(90);
});

test('a head that learns a new label from data without its old one keeps both', async () => {
  const { head, found } = await trainToyHead(nodePlatform, {}, ['PER']);
  expect(found).toEqual(['PER 王丽']);
  const scored = new Set();
  const onProgress = (progress: TrainProgress) =>
    void (
      progress.stage === 'epoch' && Object.keys(progress.dev.labels).forEach((label) => scored.add(label))
    );
  const grown = await trainToyHead(nodePlatform, { from: head, onProgress }, ['LOC']);
  expect(grown.found).toEqual(['PER 王丽', 'LOC 杭州']);
  expect([...scored]).toEqual(['LOC']);
  const { before, after, unmarked } = grown.comparison;
  expect([before.overall.f1, after.overall.f1, unmarked.labels.PER.recall]).toEqual([0, 100, 100]);
});

test('training from a head starts at its weights', async () => {
  const { head, bytes } = await trainToyHead(nodePlatform, { epochs: 1 });
  const again = await trainToyHead(nodePlatform, { from: head, epochs: 1, learningRate: 0, seed: 2 });
  expect(again.head.weights.transitions.values[1]).toBeCloseTo(head.weights.transitions.values[1], 6);
  expect(again.bytes.filter((byte, i) => byte !== bytes[i]).length).toBeLessThan(bytes.length / 100);
});

test('a seed gives the same head on any number of threads, from fresh or stored features', async () => {
  const store = memoryStore();
  const first = await trainToyHead(onThreads(1), { epochs: 1, store });
  const readOnly = { ...store, write: () => Promise.reject(new Error('Features were computed again.')) };
  const second = await trainToyHead(onThreads(3), { epochs: 1, store: readOnly });
  const reseeded = await trainToyHead(onThreads(1), { epochs: 1, seed: 2 });
  expect(Buffer.compare(second.bytes, first.bytes)).toBe(0);
  expect(Buffer.compare(reseeded.bytes, first.bytes)).not.toBe(0);
});

test('a head with no backbone learns its task, alike on any number of threads, and can learn another label', async () => {
  const options = { architecture: 'blstm-am', epochs: 2 } as const;
  const [first, second] = [
    await trainToyHead(onThreads(1), options, ['PER']),
    await trainToyHead(onThreads(3), options, ['PER']),
  ];
  expect(first.found).toEqual(['PER 王丽']);
  expect(Buffer.compare(second.bytes, first.bytes)).toBe(0);
  const grown = await trainToyHead(onThreads(1), { from: first.head, learningRate: 0.01 }, ['LOC']);
  expect(grown.found).toEqual(['PER 王丽', 'LOC 杭州']);
  expect(grown.head).toMatchObject({ architecture: 'blstm-am', vocabulary: first.head.vocabulary });
});

function stoppingAt(stage: TrainProgress['stage'], seen: TrainProgress[] = []) {
  const controller = new AbortController();
  const onProgress = (progress: TrainProgress) => {
    seen.push(progress);
    if (progress.stage === stage) setImmediate(() => controller.abort());
  };
  return { stop: controller.signal, onProgress };
}

test('a stop from another task ends training with the head so far', async () => {
  const seen: TrainProgress[] = [];
  const { head } = await trainToyHead(nodePlatform, stoppingAt('steps', seen));
  expect(seen.filter(({ stage }) => stage === 'steps').length).toBeLessThan(8);
  expect(seen.at(-1)).toMatchObject({ stage: 'epoch', epoch: 1, best: head });
});

test('a stop before the first step gives no head', async () => {
  const stopped = trainToyHead(nodePlatform, { stop: AbortSignal.abort() });
  await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
});
