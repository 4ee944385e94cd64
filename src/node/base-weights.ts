import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { BASE_ID } from '../model/base-backbone.ts';
import { DEFAULT_HUB } from '../tagger/base-files.ts';
import { baseFromHub } from '../tagger/base-from-hub.ts';
import type { LoadOptions } from '../tagger/types.ts';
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

export async function fetchBase(options: LoadOptions): Promise<void> {
  const bytes = await baseFromHub(process.env.HF_ENDPOINT || DEFAULT_HUB, options).catch((cause: Error) => {
    options.signal?.throwIfAborted();
    throw new Error(`${cause.message} Try again, or set HF_ENDPOINT to a mirror of the Hugging Face hub.`, {
      cause,
    });
  });
  await writeWhole(basePath(), bytes);
}
