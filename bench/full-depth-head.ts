import { readFile } from 'node:fs/promises';
import { readBackbone } from '../src/model/backbone.ts';
import { readHead, writeHead } from '../src/model/head.ts';
import { packageFile } from '../src/node/package-files.ts';
import { headFile } from '../src/tagger/catalogue.ts';

/**
 * The `general` head, made to read the last layer. As built it stops BERT early, and the peers cannot.
 * This one is for timing only: it was not trained on that layer.
 */
export async function fullDepthHead(backbonePath: string): Promise<Uint8Array> {
  const backbone = readBackbone(await readFile(backbonePath), backbonePath);
  const path = packageFile(`public/weights/${headFile('general', 'base')}`);
  const head = readHead(await readFile(path), path);
  return writeHead({ ...head, layers: [backbone.sizes.layers] });
}
