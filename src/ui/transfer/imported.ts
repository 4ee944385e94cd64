import { requireLength } from '../../formats/limits.ts';
import { failureIn } from '../../formats/problems.ts';
import type { Contents } from '../../formats/types.ts';
import { WorkDocument } from '../../store/work-document.ts';
import { annotationOf } from '../../train/annotation.ts';

/** A file's records as one document. */
export function documentOf(name: string, { entries }: Contents): WorkDocument {
  try {
    if (!entries.some(({ text }) => text.trim())) throw new Error('it is empty');
    requireLength(entries.reduce((sum, { text }) => sum + text.length, 0));
    const use = entries.some(({ checked }) => checked) ? useOf(name) : 'train';
    return Object.assign(new WorkDocument(annotationOf(entries)), { name, use });
  } catch (cause) {
    throw failureIn(name, cause);
  }
}

/** Corpora come as files such as `dev.jsonl` and `test.jsonl`, which must not be trained on by oversight. */
function useOf(name: string): WorkDocument['use'] {
  const words = name.toLowerCase().split(/[^a-z]+/);
  if (words.includes('test')) return 'unused';
  return words.some((word) => /^(dev|valid|validation)$/.test(word)) ? 'dev' : 'train';
}
