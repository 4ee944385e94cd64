// Weights in Cache Storage. Files are kept by their hashed names, so all the apps of an origin share them.
import { downloadPinned, type DownloadOptions } from '../tagger/download.ts';
import { faultOf } from '../tagger/pin.ts';
import type { LoadOptions } from '../tagger/types.ts';
import type { WeightFile, WeightSet } from './protocol.ts';

const FILES = 'zhuanming-weights';
/** For each app, by its weights' folder, the files that its version uses. */
const CLAIMS = 'zhuanming-weight-claims';
/** An app that is not opened for this long has probably moved, as a library on a CDN does with each version. */
const CLAIM_LIFE_MS = 180 * 24 * 3600 * 1000;

interface Claim {
  keys: string[];
  made: number;
}

/** A key must be a URL. Nothing is ever fetched from this one. */
function keyOf(name: string): string {
  return `https://zhuanming.invalid/${encodeURIComponent(name)}`;
}

export class WeightCache {
  /** `claimed` resolves once other apps know to keep this one's files. Reading need not wait for it. */
  private constructor(
    private readonly files: Cache,
    readonly claimed: Promise<void>,
  ) {}

  /** Also removes the files that no app of this origin uses any more. */
  static async open(weights: WeightSet): Promise<WeightCache> {
    if (!globalThis.isSecureContext) throw new Error('Weights can be stored only on HTTPS or localhost.');
    const files = await caches.open(FILES).catch(refused);
    // On a full disk the claim may fail, and what is stored is still of use.
    return new WeightCache(
      files,
      claimAndPrune(files, weights).catch(() => undefined),
    );
  }

  static async clear(): Promise<void> {
    if (globalThis.isSecureContext) await Promise.all([FILES, CLAIMS].map((name) => caches.delete(name)));
  }

  async has({ name }: WeightFile): Promise<boolean> {
    return Boolean(await this.files.match(keyOf(name)));
  }

  /** Undefined if the file is not there, or was damaged and has now been dropped. */
  async read(file: WeightFile): Promise<Uint8Array | undefined> {
    try {
      const stored = await this.files.match(keyOf(file.name));
      if (!stored) return undefined;
      const bytes = new Uint8Array(await stored.arrayBuffer());
      if (!(await faultOf(bytes, file))) return bytes;
    } catch {
      // An entry that cannot be read is as good as damaged.
    }
    await this.remove(file).catch(() => undefined);
    return undefined;
  }

  async write({ name }: WeightFile, bytes: Uint8Array): Promise<void> {
    await this.claimed;
    await this.files
      .put(keyOf(name), new Response(new Blob([bytes as Uint8Array<ArrayBuffer>])))
      .catch(refused);
  }

  /** Fetches those that are not there yet. */
  async storeAll(files: WeightFile[], { onProgress, signal }: LoadOptions = {}): Promise<void> {
    await this.claimed;
    const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
    let earlier = 0;
    const report = ({ loaded }: { loaded: number }): void =>
      onProgress?.({ loaded: earlier + loaded, total });
    for (const file of files) {
      signal?.throwIfAborted();
      if (await this.has(file)) report({ loaded: file.bytes });
      else await this.write(file, await this.download(file, { onProgress: report, signal }));
      earlier += file.bytes;
    }
  }

  async remove({ name }: WeightFile): Promise<void> {
    await this.files.delete(keyOf(name));
  }

  /** Passes by the HTTP cache, which would hold a second copy, and keep giving a damaged one. */
  download(file: WeightFile, options: DownloadOptions): Promise<Uint8Array> {
    return downloadPinned(file.url, file, { ...options, cache: 'no-store' });
  }
}

function refused(cause: Error): never {
  const reason =
    cause.name === 'QuotaExceededError' ? 'its storage is full' : cause.message.replace(/\.$/, '');
  throw new Error(`The browser would not store the weights: ${reason}.`, { cause });
}

async function claimAndPrune(files: Cache, weights: WeightSet): Promise<void> {
  // Listed before the claims are read, so that a file which another app stores meanwhile is spared.
  const stored = await files.keys();
  const claims = await caches.open(CLAIMS);
  const own: Claim = { keys: Object.values(weights.files).map(({ name }) => keyOf(name)), made: Date.now() };
  await claims.put(keyOf(weights.folder), Response.json(own));
  const used = new Set<string>();
  for (const app of await claims.keys()) {
    const { keys, made } = (await (await claims.match(app))?.json()) as Claim;
    if (own.made - made > CLAIM_LIFE_MS) await claims.delete(app);
    else for (const key of keys) used.add(key);
  }
  await Promise.all(stored.filter(({ url }) => !used.has(url)).map((key) => files.delete(key)));
}
