// The forms of a text that the rules read.
import type { Stretch } from '../../text/span.ts';
import { narrowed } from '../contacts.ts';
import { simplified } from '../simplified.ts';
import { HAN } from './patterns.ts';

/** Narrow and in simplified characters, with each unit in its place. A rule is then written once for all scripts. */
export function plainOf(text: string): string {
  return simplified(narrowed(text))
    .replace(/[•‧・∙･]/g, '·')
    .replace(/[\u00ad\u200e\u200f\u202a-\u202e]|\ufe0f|\u20e3/g, ' ');
}

/** Stands for each unit of a number that has been found, so that no other rule reads it. */
export const BLOT = '▇';

/** `stretches` are in order and apart. */
export function replaced<S extends Stretch>(
  text: string,
  stretches: S[],
  replace: (stretch: S) => string,
): string {
  const pieces = stretches.map(
    (stretch, i) => text.slice(stretches[i - 1]?.end, stretch.start) + replace(stretch),
  );
  return pieces.join('') + text.slice(stretches.at(-1)?.end);
}

/** A text less some of its parts, which knows where the rest came from. */
export class Excerpt {
  readonly text: string;
  private readonly origins: Uint32Array;

  /** `leftOut` is looked for in `form`, which has `whole`'s offsets. */
  constructor(whole: string, leftOut: RegExp, form = whole) {
    this.origins = new Uint32Array(whole.length);
    let [text, from, length] = ['', 0, 0];
    const keepUpTo = (end: number): void => {
      text += whole.slice(from, end);
      while (from < end) this.origins[length++] = from++;
    };
    for (const { index, 0: part } of form.matchAll(leftOut)) {
      keepUpTo(index);
      from += part.length;
    }
    keepUpTo(whole.length);
    this.text = text;
  }

  inWhole<S extends Stretch>(stretch: S): S {
    return { ...stretch, start: this.origins[stretch.start], end: this.origins[stretch.end - 1] + 1 };
  }
}

const BLANKS = /\s+/g;

/** Only ASCII, since some other letters change their length. */
function lowered(text: string): string {
  return text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}

/** With no blanks, and in small letters. */
export function squeezed(plain: string): Excerpt {
  return new Excerpt(lowered(plain), BLANKS);
}

/** What all the spellings of a detail share, whatever their spacing, width, case and script. */
export function termOf(text: string): string {
  return lowered(plainOf(text)).replace(BLANKS, '');
}

/** A break that a page's width has forced: after a long line, in mid-sentence, and not after a table's row or before a form's next field. */
const WRAP = String.raw`\r?\n(?<=[^\r\n\t|]{8}[${HAN}\w@.()-]\r?\n)(?<!(?: \S{2,20}){2} ${HAN}\S{1,9}\r?\n) {0,4}(?=[${HAN}\w@()-])(?![^\n:,。]{1,8}:|${HAN}{4,6} |\d{1,2}[.、)]\D)`;
/** After a character that stands alone, or before one, as in 欧 阳 修 and 王 晓梅. */
const SPACING = String.raw` (?<=(?<!${HAN})${HAN} ) {0,2}(?=${HAN})| (?<=${HAN} )(?=${HAN}(?!${HAN}))`;
/** Before a character that is left alone on its line. */
const WIDOW = String.raw`\r?\n(?<=${HAN}\r?\n)(?=${HAN}(?![^\r\n]))`;
const FALSE_BREAK = new RegExp(`${WRAP}|${WIDOW}|${SPACING}`, 'gu');

/** With the blanks and line breaks that may have cut a word taken out. */
export function rejoined(text: string, plain: string): Excerpt {
  return new Excerpt(text, FALSE_BREAK, plain);
}
