import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { backboneFile, BUILT_IN_NAMES, DEFLATED, MOST_INFLATION } from '../tagger/catalogue.ts';
import { download } from '../tagger/download.ts';
import type { Platform } from '../tagger/local-tagger.ts';
import { ensureBase } from './base-weights.ts';
import { weightsPath } from './built-in-weights.ts';
import { nodeGpu } from './gpu.ts';
import { nodeWasmHost } from './wasm-host.ts';

export const nodePlatform: Platform = {
  wasm: nodeWasmHost,
  gpu: nodeGpu,

  async readBuiltIn(file, options) {
    const bytes = await readFile(
      file === backboneFile('base') ? await ensureBase(options) : weightsPath(file),
    );
    return file.endsWith(DEFLATED) ? inflated(file, bytes) : bytes;
  },

  async read(location, options) {
    if (/^https?:/.test(String(location))) return download(location, options);
    if (!existsSync(location)) {
      throw new Error(
        `There is no model "${String(location)}". Give a head file's path, or one of: ${BUILT_IN_NAMES.join(', ')}.`,
      );
    }
    return readFile(location);
  },
};

export function inflated(file: string, bytes: Uint8Array): Promise<Uint8Array> {
  // In one piece: Node's DecompressionStream changes threads for every 16 kB.
  return promisify(inflate)(bytes, { chunkSize: MOST_INFLATION * bytes.length + 64 }).catch(
    (cause: unknown) => {
      throw new Error(`${file} is damaged or cut short. Get it again.`, { cause });
    },
  );
}
