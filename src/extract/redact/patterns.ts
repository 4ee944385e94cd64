// How the rules' regular expressions are written. Every repeat in them has a small bound or cannot fail, so time is linear.
import type { Stretch } from '../../text/span.ts';

export const HAN = String.raw`\p{sc=Han}`;

/** Part of a pattern. White space in it is layout, so a blank is written `\s` or `\x20`. */
export function part(strings: TemplateStringsArray, ...parts: string[]): string {
  return `(?:${String.raw(strings, ...parts).replace(/\s+/g, '')})`;
}

/** A whole pattern, for `plainOf` a text. */
export function pattern(strings: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(part(strings, ...parts), 'dgimu');
}

/** Any of the words in a list with blanks between them, the longest first. */
export function anyOf(words: string): string {
  const list = words.trim().split(/\s+/);
  return `(?:${list.sort((a, b) => b.length - a.length).join('|')})`;
}

/** Each match's group `it`, or where the pattern has none, the match. */
export function matchesOf(wanted: RegExp, text: string): Stretch[] {
  return Array.from(text.matchAll(wanted), stretchOf);
}

export function matchesOfAll(rules: RegExp[], text: string): Stretch[] {
  return rules.flatMap((rule) => matchesOf(rule, text));
}

/** The same, of the matches that begin at given offsets. */
export function matchesAt(wanted: RegExp, text: string, offsets: Iterable<number>): Stretch[] {
  const sticky = new RegExp(wanted, `${wanted.flags}y`);
  return [...offsets].flatMap((offset) => {
    sticky.lastIndex = offset;
    const match = sticky.exec(text);
    return match ? [stretchOf(match)] : [];
  });
}

function stretchOf({ index, indices, 0: found }: RegExpExecArray): Stretch {
  const [start, end] = indices?.groups?.it ?? [index, index + found.length];
  return { start, end };
}

/** The same within a stretch, whose edges then count as the text's. */
export function matchesWithin(wanted: RegExp, text: string, { start, end }: Stretch): Stretch[] {
  return matchesOf(wanted, text.slice(start, end)).map((match) => ({
    start: start + match.start,
    end: start + match.end,
  }));
}

/** Makes a test of whether a part matches at a given offset. It returns the match's end. */
export function matcherAt(source: string): (text: string, at: number) => number | undefined {
  const sticky = new RegExp(source, 'imuy');
  return (text, at) => {
    sticky.lastIndex = at;
    return sticky.test(text) ? sticky.lastIndex : undefined;
  };
}

export function textAt(text: string, { start, end }: Stretch): string {
  return text.slice(start, end);
}
