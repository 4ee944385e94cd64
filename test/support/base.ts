import { readFile } from 'node:fs/promises';
import { readBackbone } from '../../src/model/backbone.ts';
import { ensureBase } from '../../src/node/base-weights.ts';

export const base = readBackbone(await readFile(await ensureBase()), 'base');
