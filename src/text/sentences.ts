export interface Sentence {
  text: string;
  /** Where it begins in the whole text. */
  start: number;
}

/** Past this length a comma also ends a sentence, which is the unit of progress, of memory and of the cache. */
const LONG_SENTENCE = 2000;
/** Past this one, so do a few things that names seldom hold, for text that has no punctuation to speak of. */
const ENDLESS_SENTENCE = 4000;

/** Decoding takes several hundred bytes for each character of a sentence. */
const LONGEST_SENTENCE = 2_000_000;

/** What ends a line of a file. */
export const LINE_END = /\r\n?|\n/;

const LINE_BREAKS = '\\n\\v\\f\\r\\x85\\u2028\\u2029';
const TITLE = `《[^《》${LINE_BREAKS}]{1,60}》`;
// After anything but a Han character, ! and ? may belong to a name or a URL.
const STOP = '(?:[。｡！？]|(?<=\\p{Script=Han})[!?])[。｡！？!?]*[”’」』）]*';
const BOUNDARY = new RegExp(
  `(?<title>${TITLE})|(?<gap>[${LINE_BREAKS}]+|$)|(?<stop>${STOP})|(?<pause>[，；,;])|[了、]|\\.(?= )`,
  'gu',
);

/** Cuts at line breaks, and after 。！？ unless inside a 《title》. No entity crosses a cut. */
export function* sentencesOf(text: string): Generator<Sentence> {
  let start = 0;
  for (const { index, groups = {}, 0: boundary } of text.matchAll(BOUNDARY)) {
    const { title, gap, stop, pause } = groups as Partial<Record<string, string>>;
    const shortest = pause ? LONG_SENTENCE : ENDLESS_SENTENCE;
    if (title || (gap === undefined && !stop && index - start < shortest)) continue;
    if (index - start > LONGEST_SENTENCE) {
      throw new Error(
        `The text has over ${LONGEST_SENTENCE} characters in a row with no punctuation or line break. Add some line breaks.`,
      );
    }
    const end = gap ? index : index + boundary.length;
    if (end > start) yield { text: text.slice(start, end), start };
    start = index + boundary.length;
  }
}
