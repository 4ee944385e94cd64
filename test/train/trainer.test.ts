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
