// A term, a tab and a label on each line. The label O means "never an entity", as it does in CoNLL.
import type { Term } from '../text/span.ts';
import { LINE_END } from '../text/sentences.ts';
import { Refusal } from './problems.ts';

export const NEVER = 'O';

export function termsIn(text: string): Term[] {
  const labels = new Map<string, string>();
  text.split(LINE_END).forEach((line, i) => {
    if (!line.trim()) return;
    const [term, label] = line.split('\t').map((field) => field.trim());
    if (!term || !label)
      throw new Refusal(`line ${i + 1}`, `Give a term, a tab and a label, or ${NEVER} for "never an entity"`);
    const earlier = labels.get(term) ?? label;
    if (earlier !== label)
      throw new Refusal(`line ${i + 1}`, `"${term}" is ${label} here, and ${earlier} above. Keep one`);
    labels.set(term, label);
  });
  return Array.from(labels, ([term, label]) => [term, label === NEVER ? null : label]);
}

export function writeDictionary(terms: Term[]): string {
  return terms.map(([term, label]) => `${term}\t${label ?? NEVER}\n`).join('');
}
