import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { plainName } from '../tagger/pin.ts';
import { packageFile } from './package-files.ts';

export const LIBRARY_FOLDER = packageFile('dist/lib');
export const SOURCE_WEIGHTS = packageFile('public/weights');

/** A checkout reads its own files. An installed package has only the browser library's hash-named copies. */
export function weightsPath(file: string): string {
  if (existsSync(SOURCE_WEIGHTS)) return join(SOURCE_WEIGHTS, file);
  const folder = join(LIBRARY_FOLDER, 'weights');
  return join(folder, readdirSync(folder).find((hashed) => plainName(hashed) === file) ?? file);
}
