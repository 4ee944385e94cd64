// Details out of a text, and back in.
import { remember } from '../../remember.ts';
import { typed, type Detail, type DetailType } from './details.ts';
import type { Key } from './key.ts';
import { textAt } from './patterns.ts';
import { plainOf, replaced, termOf } from './plain.ts';
import { formatPseudonym, parsePseudonym, pseudonymsIn, SPELLINGS, type Pseudonym } from './pseudonyms.ts';

/** A text and what to hide in it. The details are in order and do not overlap. */
export interface Examined {
  text: string;
  details: Detail[];
}

/** Not `*`, which Markdown would swallow. */
const MASK = '█';

export function masked({ text, details }: Examined): string {
  return replaced(text, details, (detail) => textAt(text, detail).replace(/\S/gu, MASK));
}

/** The texts with pseudonyms, and `key` with the entries that they need. */
export function pseudonymised(documents: Examined[], key: Key): { texts: string[]; key: Key } {
  const plains = documents.map(({ text }) => plainOf(text));
  const namer = new Namer(key, new Set(plains.flatMap(pseudonymsIn).map(formatPseudonym)));
  const texts = documents.map(({ text, details }, i) =>
    replaced(text, withLookalikes(plains[i], details), (detail) =>
      namer.name(textAt(text, detail), detail.type),
    ),
  );
  return { texts, key: namer.key };
}

/** `unknown` lists the pseudonyms that the key lacks. They stay as they are. */
export function restored(reply: string, key: Key): { text: string; count: number; unknown: string[] } {
  const unknown = new Set<string>();
  let count = 0;
  const text = replaced(reply, pseudonymsIn(plainOf(reply)), (found) => {
    const pseudonym = formatPseudonym(found);
    if (pseudonym in key) count++;
    else unknown.add(pseudonym);
    return key[pseudonym] ?? textAt(reply, found);
  });
  return { text, count, unknown: [...unknown] };
}

/** Adds what `restored` would take for a pseudonym. It gets one of its own, and so comes back as it was. */
function withLookalikes(plain: string, details: Detail[]): Detail[] {
  const between = (from: number, to?: number): Detail[] =>
    typed(
      'literal',
      pseudonymsIn(plain.slice(from, to)).map(({ start, end }) => ({ start: from + start, end: from + end })),
    );
  return [
    ...between(0, details.at(0)?.start),
    ...details.flatMap((detail, i) => [detail, ...between(detail.end, details.at(i + 1)?.start)]),
  ];
}

/** Gives each text one pseudonym. Spellings of one term share a number, so that a reader sees one person. */
class Namer {
  readonly key: Record<string, string> = {};
  private readonly byText = new Map<string, string>();
  private readonly byTerm = new Map<string, Pseudonym>();
  private readonly highest = new Map<DetailType, number>();

  /** `taken` are the pseudonyms that the texts hold already. */
  constructor(
    key: Key,
    private readonly taken: ReadonlySet<string>,
  ) {
    for (const [written, text] of Object.entries(key)) this.enter(parsePseudonym(written)!, text);
  }

  name(text: string, type: DetailType): string {
    return this.byText.get(text) ?? this.enter(this.furtherSpelling(text) ?? this.next(type), text);
  }

  private enter(pseudonym: Pseudonym, text: string): string {
    const { type, number } = pseudonym;
    const written = formatPseudonym(pseudonym);
    this.key[written] = text;
    this.byText.set(text, written);
    remember(this.byTerm, termOf(text), () => pseudonym);
    this.highest.set(type, Math.max(number, this.highest.get(type) ?? 0));
    return written;
  }

  private furtherSpelling(text: string): Pseudonym | undefined {
    const first = this.byTerm.get(termOf(text));
    return (
      first && Array.from(SPELLINGS, (spelling) => ({ ...first, spelling })).find((each) => this.isFree(each))
    );
  }

  private next(type: DetailType): Pseudonym {
    const pseudonym = { type, number: (this.highest.get(type) ?? 0) + 1, spelling: '' };
    while (!this.isFree(pseudonym)) pseudonym.number++;
    return pseudonym;
  }

  private isFree(pseudonym: Pseudonym): boolean {
    const written = formatPseudonym(pseudonym);
    return !(written in this.key) && !this.taken.has(written);
  }
}
