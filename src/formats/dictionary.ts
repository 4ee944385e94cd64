// A term, a tab and a label on each line. The label O means "never an entity", as it does in CoNLL.
import type { Term } from '../text/span.ts';
import { LINE_END } from '../text/sentences.ts';
import { at, Refusal } from './problems.ts';

const NEVER = 'O';

/** The label as a term holds it. A slip for O is refused, since it would do the opposite of what was meant. */
export function termLabel(typed: string): Term[1] {
  if (typed === NEVER) return null;
  if (/^[o0]$/i.test(typed.normalize('NFKC')))
    throw new Error(
      `"${typed}" cannot be a label. For "never an entity", write the capital letter ${NEVER}.`,
    );
  return typed;
}

export function termsIn(text: string): Term[] {
  const labels = new Map<string, Term[1]>();
  text.split(LINE_END).forEach((line, i) => {
    if (!line.trim()) return;
    const place = `line ${i + 1}`;
    const [term, typed] = line.split('\t').map((field) => field.trim());
    if (!term || !typed)
      throw new Refusal(place, `Give a term, a tab and a label, or ${NEVER} for "never an entity"`);
    const label = at(
      place,
      () => undefined,
      () => termLabel(typed),
    );
    if (labels.has(term) && labels.get(term) !== label)
      throw new Refusal(
        place,
        `"${term}" is ${typed} here, and ${labels.get(term) ?? NEVER} above. Keep one`,
      );
    labels.set(term, label);
  });
  return [...labels];
}

export function writeDictionary(terms: Term[]): string {
  return terms.map(([term, label]) => `${term}\t${label ?? NEVER}\n`).join('');
}
