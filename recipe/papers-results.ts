// The two papers' tables, with our scores beside theirs.
import type { Architecture } from '../src/model/architectures.ts';

const CORPORA = { msra: 'MSRA', resume: 'Resume' };
type Corpus = keyof typeof CORPORA;

/** Our test F1 for each seed that was run. */
type Scores = (corpus: Corpus, architecture: Architecture) => number[];

const PUBLISHED: Record<string, [Architecture, Partial<Record<Corpus, number>>][]> = {
  DFM: [
    ['dfm', { msra: 94.52, resume: 96.41 }],
    ['dfm-no-lstm', { msra: 93.88, resume: 95.09 }],
    ['dfm-no-attention', { msra: 92.68 }],
    ['dfm-no-dcnn', { msra: 90.78, resume: 94.27 }],
    ['dfm-no-bert', { msra: 80.45 }],
    ['dfm-no-bert-no-attention', { msra: 77.32 }],
  ],
  'BLSTM-AM-CRF': [
    ['blstm-am', { msra: 88.27, resume: 95.24 }],
    ['blstm', { msra: 86.84 }],
    ['lstm-am', { msra: 85.14 }],
    ['lstm', {}],
  ],
};

/** In Markdown. */
export function tablesOf(scores: Scores): string {
  const corpora = Object.keys(CORPORA) as Corpus[];
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const tables = Object.entries(PUBLISHED).map(([paper, rows]) => [
    line([
      paper,
      ...corpora.flatMap((corpus) => [`${CORPORA[corpus]}, published`, `${CORPORA[corpus]}, here`]),
    ]),
    `|---|${'--:|--:|'.repeat(corpora.length)}`,
    ...rows.map(([architecture, published]) =>
      line([
        `\`${architecture}\``,
        ...corpora.flatMap((corpus) => [
          published[corpus]?.toFixed(2) ?? '–',
          summaryOf(scores(corpus, architecture)),
        ]),
      ]),
    ),
  ]);
  return tables.map((lines) => lines.join('\n')).join('\n\n');
}

/** The mean, and of several seeds their sample standard deviation. */
function summaryOf(scores: number[]): string {
  if (!scores.length) return 'not measured';
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  if (scores.length === 1) return mean.toFixed(2);
  const deviation = Math.hypot(...scores.map((score) => score - mean)) / Math.sqrt(scores.length - 1);
  return `${mean.toFixed(2)} ± ${deviation.toFixed(2)} (${scores.length} seeds)`;
}
