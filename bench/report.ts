import { COMPARISONS, type Figures, type Ratios } from './figures.ts';

/** What `--json` prints. */
export interface Report {
  ratios: Ratios;
  machine: { browser: string; cpu: string; cores: number };
  workload: { corpus: string; rounds: number; singles: number; bulk: number; bulkCharacters: number };
  contenders: Figures[];
}

/** The tables are Markdown, aligned so that they also read well in a terminal. */
export function formatReport({ ratios, machine, workload, contenders }: Report): string {
  const comparisons = Object.keys(ratios) as (keyof Ratios)[];
  return [
    `Chromium ${machine.browser} on ${machine.cpu}; cores: ${machine.cores}.`,
    `Sentences of ${workload.corpus}: ${workload.singles} one by one, and ${workload.bulk} in bulk ` +
      `(${workload.bulkCharacters} characters). Rounds: ${workload.rounds}.`,
    '',
    ...table(
      ['', 'engine', 'served', 'first result', 'one sentence', 'bulk', 'by'],
      contenders.toSorted((a, b) => Number(a.role === 'peer') - Number(b.role === 'peer')).map(rowOf),
    ),
    '',
    ...table(
      ["our speed ÷ the best peer's", 'ratio'],
      comparisons.map((key) => [COMPARISONS[key].title, ratios[key].toFixed(2)]),
    ),
  ].join('\n');
}

function rowOf({ name, engine, bytesServed, firstResultMs, sentenceMs, bulk }: Figures): string[] {
  const threads = engine.threads && `threads: ${engine.threads}`;
  return [
    name,
    [engine.name, engine.adapter, threads].filter(Boolean).join(', '),
    `${(bytesServed / 1e6).toFixed(0)} MB`,
    `${(firstResultMs / 1000).toFixed(2)} s`,
    `${sentenceMs.toFixed(1)} ms`,
    `${bulk.charactersPerSecond.toFixed(0)} chars/s`,
    bulk.way,
  ];
}

function table(header: string[], rows: string[][]): string[] {
  const widths = header.map((title, i) => Math.max(title.length, ...rows.map((row) => row[i].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  return [header, rule, ...rows].map(
    (row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`,
  );
}
