import { requireFiles } from '../src/cli/documents.ts';
import { readRecords } from '../src/cli/input.ts';
import { textFromJsonl } from '../src/formats/jsonl.ts';
import { codePointLength } from '../src/text/offsets.ts';
import { sentencesOf } from '../src/text/sentences.ts';
import type { Workload } from './protocol.ts';

/** No sentence is in it twice, because our tagger would remember it. */
export interface Sample {
  first: string;
  warmUp: Workload;
  timed: Workload;
}

/** The peers would cut a longer sentence short, and so do less work than we do. */
const LONGEST_SENTENCE = 510;

const TIMED_PER_WARM_UP = 6;

/** The distinct sentences of a JSONL file, cut where our tagger would cut them. */
export async function readSentences(path: string): Promise<string[]> {
  requireFiles([path]);
  const sentences = new Set<string>();
  for await (const records of readRecords(path, textFromJsonl)) {
    for (const { text } of records.flatMap((record) => [...sentencesOf(record)])) sentences.add(text);
  }
  return [...sentences].filter((text) => text.trim() && text.length <= LONGEST_SENTENCE);
}

/** `count` sentences to time, a third of them one by one, and others to start and warm up on. */
export function sampleOf(sentences: string[], count: number): Sample {
  const warmUpCount = Math.ceil(count / TIMED_PER_WARM_UP);
  const needed = count + warmUpCount + 1;
  if (sentences.length < needed) {
    throw new Error(
      `Timing ${count} sentences takes ${needed} distinct ones with the warm-up, and the corpus has ` +
        `${sentences.length}. Lower --sentences, or give a larger --corpus.`,
    );
  }
  let unused = sentences;
  /** Evenly spaced by length, so that each part has the corpus's mix, and left in the corpus's order. */
  const take = (size: number): string[] => {
    const byLength = unused.toSorted((a, b) => a.length - b.length);
    const taken = new Set(
      Array.from({ length: size }, (_, i) => byLength[Math.floor(((i + 0.5) * byLength.length) / size)]),
    );
    unused = unused.filter((text) => !taken.has(text));
    return sentences.filter((text) => taken.has(text));
  };
  const workload = (size: number): Workload => {
    const singles = take(Math.ceil(size / 3));
    return { singles, bulk: take(size - singles.length) };
  };
  return { timed: workload(count), first: take(1)[0], warmUp: workload(warmUpCount) };
}

export function charactersIn(sentences: string[]): number {
  return sentences.reduce((sum, text) => sum + codePointLength(text), 0);
}
