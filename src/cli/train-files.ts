// The files that `train` writes, and their removal when it stops.
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeWhole } from '../node/files.ts';

/** A new file beside `out`, so that neither an older head nor that of a stopped run is written over. */
export async function claimUnfinished(out: string): Promise<string> {
  let path = `${out}.unfinished`;
  for (let attempt = 2; existsSync(path); attempt++) path = `${out}.unfinished-${attempt}`;
  // Writing now shows a folder that is closed to us before the work, and not after it.
  await writeWhole(path, new Uint8Array());
  atExit(() => statSync(path, { throwIfNoEntry: false })?.size === 0 && rmSync(path));
  return path;
}

export function requireOwnFile(out: string, inputs: (string | undefined)[]): void {
  const target = statSync(out, { throwIfNoEntry: false });
  if (target?.isDirectory() || /(^|[/\\])$/.test(out))
    throw new Error(`${out} is a folder. Give --out a file name, such as ${join(out, 'head.safetensors')}.`);
  if (!target) return;
  const isTarget = (input?: string): boolean => {
    const stats = input ? statSync(input, { throwIfNoEntry: false }) : undefined;
    return stats?.ino === target.ino && stats.dev === target.dev;
  };
  if (inputs.some(isTarget)) throw new Error(`${out} is the labelled data. Give --out another name.`);
}

/** Features give away the text, so they must not outlive the run unless the user asks. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'zhuanming-'));
  atExit(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function atExit(cleanUp: () => unknown): void {
  process.once('exit', cleanUp);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
