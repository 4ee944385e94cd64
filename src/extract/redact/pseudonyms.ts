// How a pseudonym is written, and how it is known again after a chatbot has retyped it.
import type { Stretch } from '../../text/span.ts';
import { DETAIL_TYPES, WORDS, type DetailType } from './details.ts';
import { anyOf, part } from './patterns.ts';

export interface Pseudonym {
  type: DetailType;
  number: number;
  /** Empty, or for a further spelling of the same detail, one of `SPELLINGS`. */
  spelling: string;
}

export const SPELLINGS = 'bcdefghijklmnopqrstuvwxyz';

const TYPES = new Map<string, DetailType>(DETAIL_TYPES.map((type) => [WORDS[type], type]));
const WORD = anyOf(Object.values(WORDS).join(' '));
const EXACT = new RegExp(part`^ \[ (${WORD}) ([1-9]\d{0,8}) ([b-z]?) \] $`);

const BLANKS = part`\x20{0,3}`;
const INSIDE = part`${BLANKS} ${WORD} (?:\\?[\x20_#-]){0,3} \d{1,9} [b-z]? ${BLANKS}`;
const [OPEN, CLOSE] = [part`[\[(\{<【〔〖〈《]`, part`[\])\}>】〕〗〉》]`];
/** A backslash before the bracket is an escape only if the closing one has it too: C:\[人名1] keeps its own. */
const BRACKETED = part`\\ ${OPEN} ${INSIDE} \\ ${CLOSE} | ${OPEN} ${INSIDE} \\? ${CLOSE}`;
/** The limits keep it from the start of a real number, as in 电话400-820. */
const BARE = part`${WORD} \x20? [1-9]\d{0,3} (?![.-]?\d) (?:[b-z](?![a-z]))?`;
const RETYPED = new RegExp(`${BRACKETED}|${BARE}`, 'gi');
const PARTS = new RegExp(part`(${WORD}) \D{0,6} (\d+) ([b-z]?)`, 'i');

export function formatPseudonym({ type, number, spelling }: Pseudonym): string {
  return `[${WORDS[type]}${number}${spelling}]`;
}

/** Takes only what `formatPseudonym` gives. */
export function parsePseudonym(text: string): Pseudonym | undefined {
  const match = EXACT.exec(text);
  return match ? pseudonymOf(match) : undefined;
}

/** All that passes for a pseudonym in `plainOf` a text. */
export function pseudonymsIn(plain: string): (Stretch & Pseudonym)[] {
  return Array.from(plain.matchAll(RETYPED), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
    ...pseudonymOf(PARTS.exec(found)!),
  }));
}

function pseudonymOf([, word, number, spelling]: RegExpExecArray): Pseudonym {
  return { type: TYPES.get(word)!, number: Number(number), spelling: spelling.toLowerCase() };
}
