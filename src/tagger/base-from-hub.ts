import { writeBackbone } from '../model/backbone.ts';
import { convertBase } from '../model/base-backbone.ts';
import { BASE_CHECKPOINT, BASE_VOCABULARY } from './base-files.ts';
import { downloadPinned } from './download.ts';
import type { LoadOptions } from './types.ts';

/** Downloads bert-base-chinese from the Hugging Face hub or a mirror, and gives it as a backbone file. */
export async function baseFromHub(hub: string, { onProgress, signal }: LoadOptions): Promise<Uint8Array> {
  const root = hub.replace(/\/?$/, '/');
  // Only the converted file is worth keeping.
  const options = { signal, cache: 'no-store' } as const;
  const vocabulary = await downloadPinned(root + BASE_VOCABULARY.path, BASE_VOCABULARY, options);
  const checkpoint = await downloadPinned(root + BASE_CHECKPOINT.path, BASE_CHECKPOINT, {
    ...options,
    onProgress,
  });
  return writeBackbone(convertBase(checkpoint, vocabulary));
}
