// The files, folders and zips that a command is given, read whole.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Contents, ReadOptions } from '../formats/types.ts';
import { NodeReader } from '../node/reader.ts';
import { type InputFile, readFiles } from '../worker/read-files.ts';

export const STANDARD_INPUT = '-';

const MOST_PROBLEMS_SHOWN = 100;

/** Fails on a wrong name now, and not after the model has loaded or half the work is done. */
export function requireFiles(paths: string[]): void {
  const missing = paths.find((path) => path !== STANDARD_INPUT && !existsSync(path));
  if (missing) throw new Error(`There is no file ${missing}.`);
}

export function nameOf(path: string): string {
  return path === STANDARD_INPUT ? 'standard input' : path;
}

export function inputFile(path: string): InputFile {
  if (path === STANDARD_INPUT) return { name: nameOf(path), size: 0, bytes: () => buffer(process.stdin) };
  return {
    name: path,
    size: statSync(path, { throwIfNoEntry: false })?.size ?? 0,
    bytes: () => readFile(path),
  };
}

export function isFolder(path: string): boolean {
  return path !== STANDARD_INPUT && statSync(path).isDirectory();
}

/** Links to folders are not followed, since they can form a loop. */
function filesIn(folder: string): InputFile[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path) : { ...inputFile(path), found: true };
    });
}

export function filesAt(paths: string[]): InputFile[] {
  return paths.flatMap((path) => (isFolder(path) ? filesIn(path) : inputFile(path)));
}

/** Either file of a brat pair brings the other. */
function withPartner(path: string): string[] {
  if (!/\.(txt|ann)$/i.test(path)) return [path];
  const [text, annotations] = [
    ['txt', 'TXT'],
    ['ann', 'ANN'],
  ].map((extensions) =>
    extensions.map((extension) => path.slice(0, -3) + extension).find((other) => existsSync(other)),
  );
  return text && annotations ? [text, annotations] : [path];
}

/** Problems go to standard error. A file that cannot be read goes to `onFailure`, which may throw. */
export async function* readDocuments(
  paths: string[],
  options: ReadOptions,
  onFailure: (message: string) => void,
): AsyncGenerator<Contents & { file: string }> {
  const files = filesAt([...new Set(paths.flatMap(withPartner))]);
  for await (const outcome of readFiles(files, new NodeReader(), options)) {
    const file = outcome.file.name;
    if ('failure' in outcome) onFailure(outcome.failure);
    else if ('skipped' in outcome) console.error(`${file} is of no known kind, and is left out.`);
    else {
      const { entries, problems, columns } = outcome.contents;
      if (!entries.length) console.error(`${file} has no records.`);
      for (const problem of problems.slice(0, MOST_PROBLEMS_SHOWN)) console.error(problem);
      if (problems.length > MOST_PROBLEMS_SHOWN)
        console.error(`${file} has ${problems.length - MOST_PROBLEMS_SHOWN} more such problems.`);
      if (columns && options.column === undefined)
        console.error(`${file}: each row is read whole. Pick one of ${columns.join(', ')} with --column.`);
      yield { ...outcome.contents, file };
    }
  }
}

/** Names the failure and lets the command go on, to end with status 1. */
export function noteFailure(message: string): void {
  console.error(`zhuanming: ${message}`);
  process.exitCode = 1;
}
