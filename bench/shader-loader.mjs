// A module hook that lets Node import shaders from the source tree, as Vite does.
import { readFile } from 'node:fs/promises';

export async function load(url, context, next) {
  if (!new URL(url).pathname.endsWith('.wgsl')) return next(url, context);
  const source = `export default ${JSON.stringify(await readFile(new URL(url), 'utf8'))};`;
  return { format: 'module', source, shortCircuit: true };
}
