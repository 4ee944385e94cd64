import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { basePath } from '../node/base-weights.ts';
import { LIBRARY_FOLDER } from '../node/built-in-weights.ts';
import { packageFile } from '../node/package-files.ts';
import { BASE_HASHED_NAME } from '../tagger/base-files.ts';
import type { BackboneName } from '../tagger/catalogue.ts';
import { backboneOption, openTagger } from './options.ts';

const headOption = new Option('--model <path>', 'a head file of your own; repeat it for several').argParser(
  (path, earlier: string[] = []) => [...earlier, path],
);

export const assetsCommand = new Command('assets')
  .description('write all that a site must host to use the library without a bundler')
  .argument('<dir>', 'the folder to write to; other files in it are left alone')
  .addOption(headOption)
  .addOption(backboneOption)
  .action(async (folder: string, { model, backbone }: { model?: string[]; backbone: BackboneName }) => {
    const heads = model ?? [];
    const missing = heads.find((head) => !existsSync(head));
    if (missing) throw new Error(`There is no head file ${missing}. The built-in models are always written.`);
    if (new Set(heads.map((head) => basename(head))).size < heads.length)
      throw new Error('Two of the heads have the same file name. Rename one.');
    // A head that the site could not load fails here, and the base backbone is fetched if it is needed.
    (await openTagger({ model: model?.map((head) => resolve(head)), backbone, engine: 'wasm' })).dispose();

    const copy = (from: string, ...to: string[]): Promise<void> =>
      cp(from, join(folder, ...to), { dereference: true });
    if (backbone === 'base') await copy(basePath(), 'weights', BASE_HASHED_NAME);
    for (const head of heads) await copy(head, 'heads', basename(head));
    await copy(packageFile('LICENSE'), 'zhuanming.LICENSE');
    await cp(LIBRARY_FOLDER, folder, { recursive: true });

    console.log(join(folder, 'zhuanming.js'));
    for (const head of heads) console.log(join(folder, 'heads', basename(head)));
  });
