// Features of a large training set, on the origin's private disk.
import type { FeatureStore } from '../train/features.ts';
import { newKey } from './records.ts';

const PREFIX = 'zhuanming-features-';
const NONCE_BYTES = 12;

/**
 * Lends `use` a store, and deletes it afterwards. Features give away their text, so they are encrypted with a
 * key that dies with this thread: what a crash leaves behind is noise.
 */
export function withScratchStore<Result>(use: (store: FeatureStore) => Promise<Result>): Promise<Result> {
  const name = PREFIX + newKey();
  return navigator.locks.request(name, async () => {
    await sweepScratchStores();
    const root = await navigator.storage.getDirectory().catch(explain);
    const folder = await root.getDirectoryHandle(name, { create: true }).catch(explain);
    try {
      return await use(await encryptedStore(folder));
    } finally {
      await root.removeEntry(name, { recursive: true });
    }
  });
}

/** Deletes the stores of runs that crashed. A live run holds a lock of its store's name. */
export async function sweepScratchStores(): Promise<void> {
  try {
    const root = await navigator.storage.getDirectory();
    for await (const name of root.keys()) {
      if (!name.startsWith(PREFIX)) continue;
      await navigator.locks.request(
        name,
        { ifAvailable: true },
        (lock) => lock && root.removeEntry(name, { recursive: true }),
      );
    }
  } catch {
    // Where there is no such disk, nothing was left on it.
  }
}

async function encryptedStore(folder: FileSystemDirectoryHandle): Promise<FeatureStore> {
  const secret = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, [
    'encrypt',
    'decrypt',
  ]);
  // A key is a hash of the text, so files are named by their nonce instead.
  const nonces = new Map<string, Uint8Array<ArrayBuffer>>();
  return {
    has: (key) => Promise.resolve(nonces.has(key)),
    async read(key) {
      const iv = nonces.get(key) as Uint8Array<ArrayBuffer>;
      const file = await (await folder.getFileHandle(iv.join('-'))).getFile();
      return new Uint8Array(
        await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, secret, await file.arrayBuffer()),
      );
    },
    async write(key, bytes) {
      const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
      const sealed = await crypto.subtle.encrypt(
        { name: 'AES-GCM', iv },
        secret,
        bytes as Uint8Array<ArrayBuffer>,
      );
      try {
        const file = await (await folder.getFileHandle(iv.join('-'), { create: true })).createWritable();
        await file.write(sealed);
        await file.close();
      } catch (cause) {
        explain(cause);
      }
      nonces.set(key, iv);
    },
  };
}

function explain(cause: unknown): never {
  throw new Error(
    `A data set this large needs about 0.8 GB of browser storage for each million characters, and the browser refused it (${(cause as Error).name}). Free some disk space, leave private browsing, or train on less.`,
    { cause },
  );
}
