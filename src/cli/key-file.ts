// A redaction key on the disk.
import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readKey, writeKey, type Key } from '../extract/redact/key.ts';
import { writeWhole } from '../node/files.ts';
import { isFolder } from './documents.ts';

const OWNER_ONLY = 0o600;
/** A run holds the lock only while it names the details that it has already found. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 25;

/** A file that does not exist yet is an empty key. So is an empty one, such as `mktemp` makes. */
export async function readKeyFile(path: string): Promise<Key> {
  if (!existsSync(path)) return {};
  if (isFolder(path)) throw new Error(`${path} is a folder. Give --key a file's name, such as key.json.`);
  const text = await readFile(path, 'utf8');
  return text ? readKey(text, path) : {};
}

/** Gives `extend` the key as it now is, and saves the result, with no other run in between. */
export async function extendKeyFile<Result extends { key: Key }>(
  given: string,
  extend: (key: Key) => Result,
): Promise<Result> {
  // A link must stay one, and share its target's lock.
  const path = existsSync(given) ? realpathSync(given) : given;
  const lock = `${path}.lock`;
  await acquire(lock);
  try {
    const result = extend(await readKeyFile(path));
    await writeWhole(path, Buffer.from(writeKey(result.key)), OWNER_ONLY);
    return result;
  } finally {
    rmSync(lock, { force: true });
  }
}

async function acquire(lock: string): Promise<void> {
  for (let waited = 0; waited < PATIENCE_MS; waited += RETRY_MS) {
    try {
      mkdirSync(dirname(lock), { recursive: true });
      return writeFileSync(lock, '', { flag: 'wx' });
    } catch (cause) {
      const { code, path, message } = cause as NodeJS.ErrnoException;
      if (code !== 'EEXIST' || path !== lock)
        throw new Error(
          `The key cannot be saved, so nothing is printed: ${message}. Give --key another path.`,
          { cause },
        );
    }
    await setTimeout(RETRY_MS);
  }
  throw new Error(`Another run is using the key. If none is, delete ${lock}.`);
}
