import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('zhuanming/package.json'));

/** A path inside this package, whether the caller runs from source or from the build. */
export function packageFile(path: string): string {
  return join(root, path);
}
