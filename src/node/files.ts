import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { FeatureStore } from '../train/features.ts';

/** Writes all of the file or none of it, so that a crash never leaves half a one to be trusted later. */
export async function writeWhole(path: string, bytes: Uint8Array, mode?: number): Promise<void> {
  const partial = `${path}.${process.pid}.part`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(partial, bytes, { mode, flush: true });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}

export function folderStore(folder: string): FeatureStore {
  return {
    has: (key) => Promise.resolve(existsSync(join(folder, key))),
    read: (key) => readFile(join(folder, key)),
    write: (key, bytes) => writeWhole(join(folder, key), bytes),
  };
}
