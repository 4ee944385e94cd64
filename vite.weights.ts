// Gives the browser's code the size, hash and address of each file in public/weights/.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { sha256 } from './src/model/weights/sha256.ts';
import { SOURCE_WEIGHTS } from './src/node/built-in-weights.ts';
import { BACKBONE_NAMES, headFiles, modelFiles } from './src/tagger/catalogue.ts';
import { hashedName, plainName, type Pin } from './src/tagger/pin.ts';

const MODULE = 'virtual:weights';
/** The base backbone alone does not come with the package. */
const FILES = { compact: modelFiles('compact'), base: headFiles('base') };

async function readWeights() {
  const files = BACKBONE_NAMES.flatMap((backbone) => FILES[backbone]).map(async (file) => {
    const source = readFileSync(join(SOURCE_WEIGHTS, file));
    const pin = { bytes: source.length, sha256: await sha256(source) };
    return { file, source, pin, fileName: `weights/${hashedName(file, pin)}` };
  });
  return Promise.all(files);
}

export async function weightPins(weights = readWeights()): Promise<Record<string, Pin>> {
  return Object.fromEntries((await weights).map(({ file, pin }) => [file, pin]));
}

export function hashedWeights(): Plugin {
  let weights: ReturnType<typeof readWeights> | undefined;
  const emitted = new Map<string, string>();
  return {
    name: 'hashed-weights',

    async buildStart() {
      if (this.environment.mode !== 'build') return;
      for (const { file, fileName, source } of await (weights = readWeights()))
        emitted.set(file, this.emitFile({ type: 'asset', fileName, source }));
    },

    resolveId: (id) => (id.startsWith(MODULE) ? `\0${id}` : undefined),

    async load(id) {
      if (!id.startsWith(`\0${MODULE}`)) return;
      const all = await (weights ??= readWeights());
      const backbone = BACKBONE_NAMES.find((name) => id.endsWith(`/${name}`));
      if (!backbone) return `export const pins = ${JSON.stringify(await weightPins(weights))};`;
      const urls = all
        .filter(({ file }) => FILES[backbone].includes(file))
        .map(({ file, fileName }) => {
          const reference = emitted.get(file);
          return `"${file}": ${reference ? `import.meta.ROLLUP_FILE_URL_${reference}` : `"/${fileName}"`}`;
        });
      return `export default { ${urls.join(', ')} };`;
    },

    // Vite copies all of public/, and these would be second copies.
    writeBundle({ dir = '' }) {
      for (const file of readdirSync(SOURCE_WEIGHTS)) rmSync(join(dir, 'weights', file), { force: true });
    },

    configureServer({ middlewares }) {
      middlewares.use((request, _, next) => {
        request.url &&= plainName(request.url);
        next();
      });
    },
  };
}
