import { remember } from '../../remember.ts';
import type { Detail, Terms } from './details.ts';
import { squeezed } from './plain.ts';

const INSIDE_WORD = /^(?:[a-z]{2}|\d{2})$/i;

/** Finds terms across blanks and line breaks. A position costs a few look-ups, however many terms there are. */
export class Mentions {
  /** The lengths of the terms, by their first two units. */
  private readonly lengths = new Map<string, Set<number>>();

  /** Without `wholeWords`, Li is also found in Link. */
  constructor(
    private readonly terms: Terms,
    private readonly options = { wholeWords: true },
  ) {
    for (const term of terms.keys())
      if (term) remember(this.lengths, term.slice(0, 2), () => new Set<number>()).add(term.length);
  }

  /** They may overlap. */
  in(plain: string): Detail[] {
    if (!this.lengths.size) return [];
    const excerpt = squeezed(plain);
    const { text } = excerpt;
    const cutsWord = (edge: number): boolean =>
      this.options.wholeWords && edge > 0 && INSIDE_WORD.test(plain.slice(edge - 1, edge + 1));
    const found: Detail[] = [];
    const lookUp = (start: number, length: number): void => {
      const type = start + length <= text.length && this.terms.get(text.slice(start, start + length));
      if (!type) return;
      const mention = excerpt.inWhole({ start, end: start + length, type });
      if (!cutsWord(mention.start) && !cutsWord(mention.end)) found.push(mention);
    };
    for (let start = 0; start < text.length; start++) {
      lookUp(start, 1);
      for (const length of this.lengths.get(text.slice(start, start + 2)) ?? []) lookUp(start, length);
    }
    return found;
  }
}
