import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { backboneFile, BUILT_IN_NAMES } from '../tagger/catalogue.ts';
import { download } from '../tagger/download.ts';
import type { Platform } from '../tagger/local-tagger.ts';
import { ensureBase } from './base-weights.ts';
import { weightsPath } from './built-in-weights.ts';
import { nodeGpu } from './gpu.ts';
import { nodeWasmHost } from './wasm-host.ts';

export const nodePlatform: Platform = {
  wasm: nodeWasmHost,
  gpu: nodeGpu,
  // In one piece: Node's DecompressionStream changes threads for every 16 kB.
  inflate: (bytes) => promisify(inflate)(bytes, { chunkSize: 2 * bytes.length + 64 }),

  async readBuiltIn(file, options) {
    return readFile(file === backboneFile('base') ? await ensureBase(options) : weightsPath(file));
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
