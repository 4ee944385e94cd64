import { afterEach, expect, test, vi } from 'vitest';
import { Remembered } from '../../src/ui/storage.ts';

afterEach(() => void vi.unstubAllGlobals());

test('a value that does not fit does not leave an older one behind', () => {
  const items = new Map();
  vi.stubGlobal('sessionStorage', {
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem: (key, value) => {
      if (value.length > 4) throw new DOMException('Full', 'QuotaExceededError');
      items.set(key, value);
    },
  });
  const text = new Remembered('sessionStorage', 'text');
  text.write('短文');
  expect(text.read()).toBe('短文');
  text.write('一篇很长的文章');
  expect(text.read()).toBeUndefined();
});
