// The command line on small, large and awkward inputs, with the share of each run that the engine takes.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Command } from 'commander';
import { strToU8, zipSync } from 'fflate';
import { OUTPUT_NAMES } from '../src/formats/catalogue.ts';
import { packageFile } from '../src/node/package-files.ts';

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

function times<Item>(count: number, make: (i: number) => Item): Item[] {
  return Array.from({ length: count }, (_, i) => make(i));
}

function docx(text: string): Uint8Array {
  const body = text.replace(/[<&]/g, '').replace(/.+/g, '<w:p><w:r><w:t>$&</w:t></w:r></w:p>');
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return zipSync({
    'word/document.xml': strToU8(`<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`),
  });
}

/** Each case writes its input, and gives the command. `lite` takes the largest, where any overhead shows most. */
function casesOf(text: string): Record<string, () => string[]> {
  const han = text.replace(/\P{sc=Han}/gu, '');
  const piece = (i: number, length: number): string => han.slice(i * length, (i + 1) * length);
  const labelled = (count: number, labels: number): string => {
    const record = (i: number): object => ({
      text: piece(i, 30),
      entities: [0, 10].map((start) => ({ start, end: start + 3, label: `L${(i + start) % labels}` })),
    });
    return file('labelled.jsonl', times(count, (i) => JSON.stringify(record(i))).join('\n'));
  };
  const prose = (): string => file('prose.txt', text.slice(0, 20_000));
  return {
    'one sentence': () => ['tag', file('one.txt', piece(0, 20))],
    '20,000 characters': () => ['tag', prose()],
    'the same, with a 100,000-word dictionary': () => {
      const terms = times(
        100_000,
        (i) => `${han.slice(7 * i, 7 * i + 3 + (i % 4))}${i % 9 ? '〇' : ''}\tTERM`,
      );
      return ['tag', prose(), '--dictionary', file('terms.txt', terms.join('\n'))];
    },
    'training on 20 sentences': () => ['train', labelled(20, 2), '--out', 'small'],
    '20,000 characters, with a 40-label head': () => {
      run(['train', labelled(80, 40), '--out', 'forty', '--epochs', '1', '--augment', '0']);
      return ['tag', prose(), '--model', 'forty'];
    },
    '30,000 characters of English and digits': () => {
      const line = (i: number): string =>
        `Order ${i * 7919} left Berlin on 2026-03-${i % 28}, said Alice Brown.`;
      return ['tag', file('english.txt', times(500, line).join('\n'))];
    },
    '500 docx files of 100 characters': () => [
      'tag',
      ...times(500, (i) => file(`${i}.docx`, docx(text.slice(100 * i, 100 * i + 100)))),
    ],
    '100,000 short lines, with lite': () => [
      'tag',
      file('lines.txt', times(100_000, (i) => piece(i, 8)).join('\n')),
      '--lines',
      '--model',
      'lite',
    ],
    '1,000,000 characters with no punctuation, with lite': () => [
      'tag',
      file('run.txt', piece(0, 1_000_000)),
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
