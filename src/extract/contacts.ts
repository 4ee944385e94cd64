// Phone numbers and e-mail addresses, however people space them.
import type { Stretch } from '../text/span.ts';

/** Full-width forms, blanks and dashes as ASCII. Each unit stays in its place, so offsets hold. */
export function narrowed(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]/g, ' ')
    .replace(/[‐-―−]/g, '-');
}

const GAP = String.raw`[ .·-]{0,3}`;
const MOBILE = String.raw`1${GAP}[3-9](?:${GAP}\d){9}`;
const LANDLINE = String.raw`(?:\(0\d{2,3}\)|0\d{2,3})${GAP}[2-9](?:[ -]?\d){6,7}(?:[-#]\d{1,5})?`;
const CHINA = String.raw`(?:(?:\((?:\+|00)?86\)|(?:\+|00)?86)${GAP})?`;
/** 0912-345-678 and (02)2758-3391. */
const TAIWAN = String.raw`(?<!\d-)(?:09\d\d[ -]?\d{3}[ -]?\d{3}|(?:\(0[2-8]\) ?|0[2-8]-)\d{3,4}[ -]?\d{4})`;
/** 9123 4567, unless it is part of a card's number. With a dash it would pass for a range of pay. */
const HONG_KONG = String.raw`(?:\(85[23]\) ?\d{4}[ -]?|(?<!\d[ -])(?!20|\d000)[2-9]\d{3} )\d{4}(?![ -]\d)`;
const ABROAD = String.raw`(?:\(\+\d{1,3}\)|\+\d{1,3})(?:[ ()-]{0,2}\d){7,12}`;
const EXTENSION = String.raw`(?: ?(?:转|分机|ext\.?) ?\d{1,5}(?![\d元万块]))?`;
const PHONE = new RegExp(
  String.raw`(?<!\d)(?:${CHINA}(?:${MOBILE}|${LANDLINE})|${TAIWAN}|${HONG_KONG}|${ABROAD})${EXTENSION}(?!\d)`,
  'g',
);
/** A number is a mailbox's own if it follows a letter, or if no more than initials follow it. */
const GLUED_PHONE = new RegExp(String.raw`(?<![a-z_])${PHONE.source}(?=[a-z][\w.+-]{2})`, 'gi');
const EMAIL = /(?<![\w.+-])[\w.+-]{1,64} ?@ ?[a-z\d-]{1,63}(?:\.[a-z\d-]{1,63}){0,5}\.[a-z]{2,12}/gi;

export function stretchesOf(pattern: RegExp, text: string): Stretch[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
}

/** `text` must be `narrowed`. */
export function phonesIn(text: string): Stretch[] {
  return stretchesOf(PHONE, text);
}

/** `text` must be `narrowed`. */
export function emailsIn(text: string): Stretch[] {
  return stretchesOf(EMAIL, withoutGluedPhones(text));
}

/** Commas take the place of a phone that runs into an address, as in 13805712946lin.xm@example.com. */
export function withoutGluedPhones(text: string): string {
  return text.replace(GLUED_PHONE, (phone) => ','.repeat(phone.length));
}
