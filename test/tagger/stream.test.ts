import { expect, test } from 'vitest';
import { tagStream } from '../../src/tagger/stream.ts';

function echo() {
  const calls: string[][] = [];
  const tagAll = async (texts: string[]) => (
    calls.push(texts),
    texts.map((text) => ({ text, entities: [] }))
  );
  return { calls, tagAll };
}

async function* stalled() {
  yield '一';
  await new Promise(() => undefined);
}

test('an endless source is batched, read only a little ahead, and closed on leaving', async () => {
  let read = 0;
  let onClose: () => void;
  const closed = new Promise<void>((resolve) => (onClose = resolve));
  function* endless() {
    try {
      for (;;) yield String(read++);
    } finally {
      onClose();
    }
  }
  const tagger = echo();
  let answered = 0;
  for await (const { text } of tagStream(tagger, endless())) {
    expect(text).toBe(String(answered++));
    expect(read - answered).toBeLessThan(2100);
    if (answered === 10_000) break;
  }
  expect(tagger.calls.length).toBeLessThan(10);
  await closed;
});

test('a text is answered without waiting for the next, and an abort ends that wait', async () => {
  const controller = new AbortController();
  const stream = tagStream(echo(), stalled(), controller.signal);
  expect((await stream.next()).value).toMatchObject({ text: '一' });
  const next = stream.next();
  controller.abort(new Error('Enough.'));
  await expect(next).rejects.toThrow('Enough.');
});

test('the texts before a bad one are answered before its error', async () => {
  const stream = tagStream(echo(), ['一', Uint8Array.of(1) as never]);
  expect((await stream.next()).value).toMatchObject({ text: '一' });
  await expect(stream.next()).rejects.toThrow('Decode bytes first');
});

test('one string is not taken for a stream of characters', async () => {
  await expect(tagStream(echo(), '一二').next()).rejects.toThrow('use tag()');
});
