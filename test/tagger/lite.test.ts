import { statSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { nodePlatform } from '../../src/node/platform.ts';
import { LocalTagger, type Platform } from '../../src/tagger/local-tagger.ts';
import type { TaggerOptions } from '../../src/tagger/types.ts';
import { testAdapter } from '../support/gpu.ts';

const TEXT = '王建国昨天从北京到了广州。';

const taggers: LocalTagger[] = [];
afterEach(() => taggers.splice(0).forEach((tagger) => tagger.dispose()));

/** A tagger on `lite`, and the built-in files that it has read. */
async function open(options: TaggerOptions = {}) {
  const read: string[] = [];
  const platform: Platform = {
    ...nodePlatform,
    gpu: () => Promise.resolve({ requestAdapter: testAdapter } as GPU),
    readBuiltIn: (file) => (read.push(file), nodePlatform.readBuiltIn(file)),
  };
  const tagger = await LocalTagger.create(platform, { model: 'lite', engine: 'wasm', ...options });
  taggers.push(tagger);
  const find = async (text: string) =>
    (await tagger.tag(text)).entities.map(({ label, text }) => `${label} ${text}`);
  return { tagger, read, find };
}

test.each(['wasm', 'webgpu'] as const)(
  'lite reads both scripts on %s, from one file of at most 2 MB',
  async (engine) => {
    const { read, find } = await open({ engine, backbone: 'base' });
    expect(await find(TEXT)).toEqual(['PER 王建国', 'LOC 北京', 'LOC 广州']);
    expect(await find('王建國昨天從北京到了廣州。')).toEqual(['PER 王建國', 'LOC 北京', 'LOC 廣州']);
    expect(read).toEqual(['lite.safetensors']);
    expect(statSync('public/weights/lite.safetensors').size).toBeLessThanOrEqual(2e6);
  },
);

test('the backbone is loaded once, by the first model that needs it', async () => {
  const { tagger, read, find } = await open();
  const first = await tagger.tag(TEXT);
  await tagger.setModel('public/weights/resume.compact.safetensors');
  expect(await find('他是本科学历。')).toEqual(['EDU 本科学历']);
  await tagger.setModel('lite');
  expect(await tagger.tag(TEXT)).toEqual(first);
  await tagger.setModel('general');
  expect(read.filter((file) => file.startsWith('compact'))).toHaveLength(1);
});

test('lite is refused in a list, and the model in use stays', async () => {
  const { tagger, find } = await open();
  await expect(tagger.setModel(['public/weights/resume.compact.safetensors', 'lite'])).rejects.toThrow(
    'lite.safetensors has no backbone',
  );
  expect(await find(TEXT)).toContain('LOC 北京');
});
