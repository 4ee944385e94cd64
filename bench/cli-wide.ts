// The command line on small, large and awkward inputs, with the share of each run that the engine takes.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Command } from 'commander';
import { OUTPUT_NAMES } from '../src/formats/catalogue.ts';
import { packageFile } from '../src/node/package-files.ts';
import { inputsFrom } from './wide-inputs.ts';

interface Profile {
  nodes: { id: number; callFrame: { url: string; functionName: string } }[];
  samples: number[];
  timeDeltas: number[];
}

const folder = mkdtempSync(join(tmpdir(), 'zhuanming-wide-'));

function file(name: string, contents: string | Uint8Array): string {
  writeFileSync(join(folder, name), contents);
  return name;
}

/** Each case writes its input, and gives the command. `lite` takes the largest, where any overhead shows most. */
function casesOf(text: string): Record<string, () => string[]> {
  const inputs = inputsFrom(text);
  const labelled = (count: number, labels: number): string =>
    file('labelled.jsonl', inputs.labelled(count, labels));
  const prose = (): string => file('prose.txt', text.slice(0, 20_000));
  return {
    'one sentence': () => ['tag', file('one.txt', inputs.unpunctuated(20))],
    '20,000 characters': () => ['tag', prose()],
    'the same, with a 100,000-word dictionary': () => [
      'tag',
      prose(),
      '--dictionary',
      file('terms.txt', inputs.terms(100_000)),
    ],
    'training on 20 sentences': () => ['train', labelled(20, 2), '--out', 'small'],
    '20,000 characters, with a 40-label head': () => {
      run(['train', labelled(80, 40), '--out', 'forty', '--epochs', '1', '--augment', '0']);
      return ['tag', prose(), '--model', 'forty'];
    },
    '30,000 characters of English and digits': () => ['tag', file('english.txt', inputs.english(500))],
    '500 docx files of 100 characters': () => [
      'tag',
      ...inputs.docxFiles(500).map((bytes, i) => file(`${i}.docx`, bytes)),
    ],
    '100,000 short lines, with lite': () => [
      'tag',
      file('lines.txt', inputs.lines(100_000)),
      '--lines',
      '--model',
      'lite',
    ],
    '1,000,000 characters with no punctuation, with lite': () => [
      'tag',
      file('run.txt', inputs.unpunctuated(1_000_000)),
      '--model',
      'lite',
    ],
    ...Object.fromEntries(
      OUTPUT_NAMES.map((to) => [
        `50,000 entities to ${to}`,
        () => ['convert', labelled(25_000, 3), '--to', to],
      ]),
    ),
  };
}

/** Gives the seconds taken. */
function run(command: string[]): number {
  const began = performance.now();
  const profiled = ['--cpu-prof', '--cpu-prof-name=main.cpuprofile'];
  const { status, stderr } = spawnSync(
    process.execPath,
    [...profiled, packageFile('dist/node/cli.js'), ...command],
    {
      cwd: folder,
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  if (status !== 0) throw new Error(String(stderr));
  return (performance.now() - began) / 1000;
}

/** The main thread's seconds in kernels, or waiting for other threads' share of them. */
function engineSeconds(): number {
  const { nodes, samples, timeDeltas } = JSON.parse(
    readFileSync(join(folder, 'main.cpuprofile'), 'utf8'),
  ) as Profile;
  const engine = new Set(
    nodes.filter(({ callFrame }) => /^wasm:|\/jobs-/.test(callFrame.url)).map(({ id }) => id),
  );
  return samples.reduce((sum, id, i) => sum + (engine.has(id) ? timeDeltas[i] : 0), 0) / 1e6;
}

new Command('npx tsx bench/cli-wide.ts')
  .description('Times the built command line on many kinds of input.')
  .argument('<text>', 'a gzipped text with a million Han characters or more')
  .argument('[pattern]', 'only the cases whose names match', '')
  .action((source: string, pattern: string) => {
    try {
      for (const [name, prepare] of Object.entries(casesOf(gunzipSync(readFileSync(source)).toString()))) {
        if (!new RegExp(pattern).test(name)) continue;
        const seconds = run(prepare());
        console.log(
          `| ${name} | ${seconds.toFixed(1)} s | ${Math.round((100 * engineSeconds()) / seconds)}% |`,
        );
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  })
  .parse();
