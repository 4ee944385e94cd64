import type { Term } from '../../text/span.ts';
import { LABEL_TYPES, type Detail, type DetailType, type Terms } from './details.ts';
import type { Key } from './key.ts';
import { Mentions } from './mentions.ts';
import { shortFormsOfOrganisation, withEnding } from './organisations.ts';
import { shortFormsOfPerson, familiarNamesIn, surnameOf } from './people.ts';
import { plainOf, termOf } from './plain.ts';
import { parsePseudonym } from './pseudonyms.ts';
import { KNOWN_PLACE } from './vocabulary.ts';

const SHORT_FORMS: Partial<Record<DetailType, (name: string) => string[]>> = {
  person: shortFormsOfPerson,
  org: shortFormsOfOrganisation,
};

const IS_PLACE = new RegExp(`^${KNOWN_PLACE}$`);

/** Anything longer is a run of several details, and is not looked for again. */
const LONGEST_TERM = 80;

/** All that is known to be private in a set of documents, with its short forms. */
export class Roster {
  private readonly terms: Terms = new Map();
  private readonly surnames = new Set<string>();
  private readonly lastCharacters = new Set<string>();
  private readonly seen = new Set<string>();
  private mentions?: Mentions;

  constructor(key: Key, dictionary: Term[]) {
    for (const [term, label] of dictionary) {
      const type = LABEL_TYPES.get(label);
      if (type) this.add(plainOf(term), type);
    }
    for (const [pseudonym, text] of Object.entries(key)) {
      const { type } = parsePseudonym(pseudonym)!;
      // A key has a place only because the user chose to hide it.
      if (type !== 'literal') this.add(plainOf(text), type === 'place' ? 'other' : type);
    }
  }

  add(plain: string, type: DetailType): void {
    if (type === 'place' || plain.length > LONGEST_TERM || this.seen.has(type + plain)) return;
    this.seen.add(type + plain);
    this.mentions = undefined;
    if (type === 'person' && plain.length > 1 && surnameOf(plain)) {
      this.surnames.add(surnameOf(plain));
      this.lastCharacters.add(plain.slice(-1));
    }
    for (const term of [plain, ...(SHORT_FORMS[type]?.(plain) ?? [])].map(termOf)) {
      // A lone character, a bare year or a team called 中国 is part of too much else.
      const isTelling =
        term.length > 1 && !(type === 'birth' && term.length < 6) && !(type === 'org' && IS_PLACE.test(term));
      if (isTelling && !this.terms.has(term)) this.terms.set(term, type);
    }
  }

  /** The type under which a text was first added. */
  typeOf(plain: string): DetailType | undefined {
    return this.terms.get(termOf(plain));
  }

  mentionsIn(plain: string): Detail[] {
    const found = (this.mentions ??= new Mentions(this.terms)).in(plain);
    return [
      ...found.map((mention) => (mention.type === 'org' ? withEnding(mention, plain) : mention)),
      ...familiarNamesIn(plain, this.surnames, this.lastCharacters),
    ];
  }
}
