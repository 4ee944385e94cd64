import { expect, test } from 'vitest';
import * as tf from '../../src/model/engines/tfjs/tf.ts';
import { nodePlatform } from '../../src/node/platform.ts';
import { memoryStore } from '../../src/train/features.ts';
import type { TrainProgress } from '../../src/train/trainer.ts';
import { trainToyHead } from '../support/toy-task.ts';

const onThreads = (threads: number) => ({ ...nodePlatform, wasm: { ...nodePlatform.wasm, threads } });

test('a head learns its task, and training leaves no tensor behind', async () => {
  const epochs: Extract<TrainProgress, { stage: 'epoch' }>[] = [];
  const { found } = await trainToyHead(nodePlatform, {
    onProgress: (progress) => void (progress.stage === 'epoch' && epochs.push(progress)),
  });
  expect(found).toEqual(['PER 王丽', 'LOC 杭州']);
  expect(epochs[2].loss).toBeLessThan(epochs[0].loss / 2);
  expect(epochs[2].dev?.overall.f1).toBeGreaterThan(90);
  expect(tf.memory().numTensors).toBe(0);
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
  expect(tf.memory().numTensors).toBe(0);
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

test('training stops when it is cancelled from another task', async () => {
  const controller = new AbortController();
  const onProgress = ({ stage }: TrainProgress) =>
    void (stage === 'steps' && setImmediate(() => controller.abort()));
  await expect(trainToyHead(nodePlatform, { signal: controller.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  });
});
