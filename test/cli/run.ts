import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';

export const folder = mkdtempSync(join(tmpdir(), 'zhuanming-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function save(name: string, contents: string | Uint8Array): string {
  writeFileSync(join(folder, name), contents);
  return name;
}

/** Starts the built command in the scratch folder. */
export function start(args: string[], env: Record<string, string> = {}) {
  return spawn(process.execPath, [resolve('dist/node/cli.js'), ...args], {
    cwd: folder,
    env: { ...process.env, ...env },
  });
}

export async function zhuanming(args: string[], input = '', env: Record<string, string> = {}) {
  const child = start(args, env);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, code };
}

export function recordsOf(stdout: string) {
  return stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
