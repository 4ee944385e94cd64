import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeBackbone } from '../model/backbone.ts';
import {
  BASE_CHECKPOINT,
  BASE_ID,
  BASE_VOCABULARY,
  convertBase,
  type PinnedFile,
} from '../model/base-backbone.ts';
import { sha256 } from '../model/weights/sha256.ts';
import { download } from '../tagger/download.ts';
import type { LoadOptions } from '../tagger/local-tagger.ts';
import { writeWhole } from './files.ts';

export function basePath(): string {
  const { ZHUANMING_CACHE, XDG_CACHE_HOME } = process.env;
  const folder = ZHUANMING_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'zhuanming');
  return join(folder, `${BASE_ID}.safetensors`);
}

/** The path of the quantized base backbone, which is fetched first if this machine lacks it. */
export async function ensureBase(options: LoadOptions = {}): Promise<string> {
  if (!existsSync(basePath())) await fetchBase(options);
  return basePath();
}

export async function fetchBase({ onProgress, signal }: LoadOptions): Promise<void> {
  const vocabulary = await fetchPinned(BASE_VOCABULARY, { signal });
  const checkpoint = await fetchPinned(BASE_CHECKPOINT, { onProgress, signal });
  await writeWhole(basePath(), writeBackbone(convertBase(checkpoint, vocabulary)));
}

async function fetchPinned(file: PinnedFile, options: LoadOptions): Promise<Uint8Array> {
  const url = `${(process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '')}/${file.path}`;
  try {
    const bytes = await download(url, options, file.bytes);
    if ((await sha256(bytes)) !== file.sha256)
      throw new Error(`${url} arrived damaged: its SHA-256 is not ${file.sha256}.`);
    return bytes;
  } catch (cause) {
    options.signal?.throwIfAborted();
    throw new Error(
      `${(cause as Error).message} Try again, or set HF_ENDPOINT to a mirror of the Hugging Face hub.`,
      { cause },
    );
  }
}
