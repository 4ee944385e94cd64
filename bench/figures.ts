// From the rounds' timings to each contender's figures, and our speed over the best peer's.
import type { Contender } from './contenders.ts';
import type { Visit } from './rounds.ts';

/** Each figure is the median of the rounds. */
export interface Figures
  extends Pick<Contender, 'name' | 'role'>, Pick<Visit, 'engine' | 'bytesServed' | 'firstResultMs'> {
  /** A round's figure is its median sentence. */
  sentenceMs: number;
  /** Its fastest way of tagging many texts. */
  bulk: { way: string; charactersPerSecond: number };
  rounds: Visit[];
}

const SPEEDS = {
  sentence: ({ sentenceMs }: Figures) => 1 / sentenceMs,
  bulk: ({ bulk }: Figures) => bulk.charactersPerSecond,
  start: ({ firstResultMs }: Figures) => 1 / firstResultMs,
};

export const COMPARISONS = {
  sameSentence: { title: 'the same BERT-base, one sentence', role: 'same', speed: SPEEDS.sentence },
  sameBulk: { title: 'the same BERT-base, bulk', role: 'same', speed: SPEEDS.bulk },
  defaultSentence: { title: 'our default model, one sentence', role: 'default', speed: SPEEDS.sentence },
  defaultBulk: { title: 'our default model, bulk', role: 'default', speed: SPEEDS.bulk },
  firstResult: { title: 'our default model, first result', role: 'default', speed: SPEEDS.start },
} as const;

export type Ratios = Record<keyof typeof COMPARISONS, number>;

export function figuresOf({ name, role }: Contender, rounds: Visit[], bulkCharacters: number): Figures {
  const typical = (figure: (visit: Visit) => number): number => median(rounds.map(figure));
  const [{ engine, bulkMs }] = rounds;
  const [bulk] = Object.keys(bulkMs)
    .map((way) => ({
      way,
      charactersPerSecond: (1000 * bulkCharacters) / typical((visit) => visit.bulkMs[way]),
    }))
    .sort((a, b) => b.charactersPerSecond - a.charactersPerSecond);
  return {
    name,
    role,
    engine,
    bytesServed: typical((visit) => visit.bytesServed),
    firstResultMs: typical((visit) => visit.firstResultMs),
    sentenceMs: typical((visit) => median(visit.sentenceMs)),
    bulk,
    rounds,
  };
}

/** The best peer is chosen afresh for each comparison. */
export function ratiosOf(contenders: Figures[]): Ratios {
  const entries = Object.entries(COMPARISONS).map(([key, { role, speed }]) => {
    const best = (side: Figures['role']): number =>
      Math.max(...contenders.filter((figures) => figures.role === side).map(speed));
    return [key, best(role) / best('peer')];
  });
  return Object.fromEntries(entries) as Ratios;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
