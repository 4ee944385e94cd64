import { remember } from '../remember.ts';
import type { Span } from '../text/span.ts';

/** Percentages, and the counts behind them. */
export interface Score {
  precision: number;
  recall: number;
  f1: number;
  gold: number;
  predicted: number;
  correct: number;
}

export interface Report {
  overall: Score;
  labels: Record<string, Score>;
}

type Counts = Pick<Score, 'gold' | 'predicted' | 'correct'>;

export function spanKey({ start, end, label }: Span): string {
  return `${start} ${end} ${label}`;
}

/** Strict scoring: a span is right only if its start, its end and its label all are. */
export class Scoreboard {
  private readonly counts = new Map<string, Counts>();

  add(gold: readonly Span[], predicted: readonly Span[]): void {
    const wanted = new Set(gold.map(spanKey));
    for (const span of gold) this.countsOf(span.label).gold++;
    for (const span of predicted) {
      this.countsOf(span.label).predicted++;
      if (wanted.delete(spanKey(span))) this.countsOf(span.label).correct++;
    }
  }

  report(): Report {
    const entries = [...this.counts].sort(([a], [b]) => (a < b ? -1 : 1));
    const total = (key: keyof Counts): number => entries.reduce((sum, [, counts]) => sum + counts[key], 0);
    return {
      overall: scoreOf({ gold: total('gold'), predicted: total('predicted'), correct: total('correct') }),
      labels: Object.fromEntries(entries.map(([label, counts]) => [label, scoreOf(counts)])),
    };
  }

  private countsOf(label: string): Counts {
    return remember(this.counts, label, () => ({ gold: 0, predicted: 0, correct: 0 }));
  }
}

function scoreOf({ gold, predicted, correct }: Counts): Score {
  const percent = (part: number, whole: number): number => (whole ? (100 * part) / whole : 0);
  return {
    precision: percent(correct, predicted),
    recall: percent(correct, gold),
    f1: percent(2 * correct, gold + predicted),
    gold,
    predicted,
    correct,
  };
}
