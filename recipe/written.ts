// The model-written lines in text/. A mention is marked as [text|kind], and may be swapped within its kind.
import { readFileSync } from 'node:fs';
import type { Document, Span } from '../src/text/span.ts';
import type { Random } from '../src/train/random.ts';
import { mentionsOf } from './corpora.ts';

/** For each kind of mention, its label and the ways to draw a new one besides those that were written. */
export type Kinds = Record<string, { label: string; draws: (() => string)[] }>;

const KEEP_MENTION = 0.12;

/** Every tenth line is held out. The spans' labels are kinds. */
export function readWritten(...names: string[]): { train: Document[]; dev: Document[] } {
  const lines = names.flatMap(readMarked);
  return { train: lines.filter((_, i) => i % 10), dev: lines.filter((_, i) => !(i % 10)) };
}

export function readMarked(name: string): Document[] {
  const lines = readFileSync(new URL(`text/${name}.txt`, import.meta.url), 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map(parseLine);
}

export function parseLine(line: string): Document {
  const entities: Span[] = [];
  let markup = 0;
  const text = line.replace(/\[([^[\]|]+)\|(\w+)\]/g, (whole, mention: string, label: string, at: number) => {
    entities.push({ start: at - markup, end: at - markup + mention.length, label });
    markup += whole.length - mention.length;
    return mention;
  });
  if (/[[\]]/.test(text)) throw new Error(`A bracket is no part of a mention in: ${line}`);
  return { text, entities };
}

export function labelled(lines: Document[], kinds: Kinds): Document[] {
  return lines.map(({ text, entities }) => ({
    text,
    entities: entities.map((span) => ({ ...span, label: kinds[span.label].label })),
  }));
}

/** The lines, and `copies` of each that has mentions, with most of them swapped. */
export function withCopies(lines: Document[], copies: number, kinds: Kinds, random: Random): Document[] {
  const written = new Map(Object.keys(kinds).map((kind) => [kind, mentionsOf(lines, kind)]));
  const draw = (mention: string, kind: string): string =>
    random.chance(KEEP_MENTION)
      ? mention
      : random.pick([() => random.pick(written.get(kind) ?? []), ...kinds[kind].draws])();
  const swappable = lines.filter(({ entities }) => entities.length);
  const swapped = Array.from({ length: copies }, () => swappable.map((line) => swapMentions(line, draw)));
  return labelled([...lines, ...swapped.flat()], kinds);
}

export function swapMentions(source: Document, draw: (mention: string, label: string) => string): Document {
  let [text, position] = ['', 0];
  const entities = source.entities.map(({ start, end, label }) => {
    text += source.text.slice(position, start);
    const mention = draw(source.text.slice(start, end), label);
    text += mention;
    position = end;
    return { start: text.length - mention.length, end: text.length, label };
  });
  return { text: text + source.text.slice(position), entities };
}
