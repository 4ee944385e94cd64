// Gets the peers' code and model onto this machine.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BASE_ID } from '../src/model/base-backbone.ts';
import { basePath } from '../src/node/base-weights.ts';
import { packageFile } from '../src/node/package-files.ts';

export const PEER_MODEL_FOLDER = join(dirname(basePath()), `${BASE_ID}-peers`);

export function ensurePeersInstalled(): void {
  const { dependencies } = readManifest('bench');
  const current = Object.entries(dependencies).every(([name, version]) => {
    const folder = `bench/node_modules/${name}`;
    return existsSync(packageFile(folder)) && readManifest(folder).version === version;
  });
  if (current) return;
  console.error('Installing the peers in bench/.');
  // Their install scripts only fetch native code for Node, which a browser has no use for.
  if (!succeeds('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], process.platform === 'win32')) {
    throw new Error('Could not install the peers. Run `npm ci --ignore-scripts` in bench/.');
  }
}

export function ensurePeerModel(): void {
  if (existsSync(PEER_MODEL_FOLDER)) return;
  console.error(`Exporting bert-base-chinese for the peers, once, to ${PEER_MODEL_FOLDER}.`);
  // Renamed when whole, so that a broken export is never taken for a finished one.
  const partial = `${PEER_MODEL_FOLDER}.part`;
  if (!succeeds(process.env.PYTHON || 'python3', ['export_peer.py', '--onnx', partial])) {
    const venv = join(dirname(PEER_MODEL_FOLDER), 'venv');
    throw new Error(
      [
        "Could not export the peers' model. It needs Python with the packages in bench/requirements.txt:",
        `  python3 -m venv ${venv}`,
        `  ${venv}/bin/pip install -r bench/requirements.txt`,
        `  PYTHON=${venv}/bin/python npm run bench`,
      ].join('\n'),
    );
  }
  renameSync(partial, PEER_MODEL_FOLDER);
}

function readManifest(folder: string) {
  const text = readFileSync(packageFile(`${folder}/package.json`), 'utf8');
  return JSON.parse(text) as { version: string; dependencies: Record<string, string> };
}

/** All that the command prints goes to standard error, because standard output is for the report. */
function succeeds(command: string, args: string[], shell = false): boolean {
  const { status } = spawnSync(command, args, { cwd: packageFile('bench'), stdio: ['ignore', 2, 2], shell });
  return status === 0;
}
