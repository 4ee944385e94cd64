// The user's say over what was found.
import { byStart, Coverage, united, type Detail, type DetailType, type Terms } from './details.ts';
import { Mentions } from './mentions.ts';
import { textAt } from './patterns.ts';
import { plainOf, termOf } from './plain.ts';

/** For a term, the type to hide it as, or `null` to show it. */
export type Choices = ReadonlyMap<string, DetailType | null>;

export interface Chosen {
  hidden: Detail[];
  /** What was found and stays in the text. */
  shown: Detail[];
}

export function chosen(text: string, found: Detail[], choices: Choices = new Map()): Chosen {
  const places = found.filter(({ type }) => type === 'place');
  const byDefault = found.filter(({ type }) => type !== 'place');
  if (!choices.size) return { hidden: byDefault, shown: places };

  const plain = plainOf(text);
  const added: Terms = new Map([...choices].flatMap(([term, type]) => (type ? [[term, type]] : [])));
  const additions = new Mentions(added, { wholeWords: false }).in(plain);
  const [kept, released]: Detail[][] = [[], []];
  const names: Terms = new Map();
  for (const detail of united([...byDefault, ...additions])) {
    const term = termOf(textAt(text, detail));
    const isReleased = choices.get(term) === null;
    (isReleased ? released : kept).push(detail);
    if (!isReleased && term.length > 1) names.set(term, detail.type);
  }

  // Showing a shop's name must not show its owner's, which lies inside it.
  const uncovered = new Coverage(text.length, released);
  const inner = [...additions, ...(released.length ? new Mentions(names).in(plain) : [])];
  const hidden = united([...kept, ...inner.filter((mention) => uncovered.holds(mention))]);
  const covered = new Coverage(text.length, hidden);
  return { hidden, shown: [...released, ...places].filter((each) => !covered.holds(each)).sort(byStart) };
}
