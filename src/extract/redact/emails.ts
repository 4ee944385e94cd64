// E-mail addresses, with those that are disguised or cut by a line's end.
import { emailsIn, withoutGluedPhones } from '../contacts.ts';
import { Coverage, typed, type Detail } from './details.ts';
import { anyOf, matchesOf, part, pattern } from './patterns.ts';
import { rejoined } from './plain.ts';

const MAILBOX = part`(?<![\w.+-]) [\w.+-]{1,40} (?:\x20\.\x20 [\w+-]{1,20}){0,2}`;
const AT = part`\x20? (?:[@#] | [(\[]at[)\]] | \x20at\x20 | 艾特) \x20?`;
const DOT = part`\x20? (?:[.点] | dot) \x20?`;
/** As in "xm at example dot com", or as a scanner spaces it. */
const DISGUISED = pattern`${MAILBOX} ${AT} (?:[a-z\d-]{1,30} ${DOT}){1,3} ${anyOf('com cn net org edu')} (?![a-z\d])`;

export function emailAddressesIn(plain: string): Detail[] {
  const whole = emailsIn(plain);
  // A wrap may cut an address in two, but one that is whole at a line's end does not go on.
  const ends = new Coverage(
    plain.length,
    whole.map(({ end }) => ({ start: end, end: end + 1 })),
  );
  const joined = rejoined(plain, plain);
  const wrapped = emailsIn(joined.text).map((email) => joined.inWhole(email));
  return typed('email', [
    ...whole,
    ...wrapped.filter((email) => !ends.touches(email)),
    ...matchesOf(DISGUISED, withoutGluedPhones(plain)),
  ]);
}
