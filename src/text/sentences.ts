export interface Sentence {
  text: string;
  /** Where it begins in the whole text. */
  start: number;
}

const LINE_BREAKS = '\\n\\v\\f\\r\\x85\\u2028\\u2029';
const TITLE = `《[^《》${LINE_BREAKS}]{1,60}》`;
const BOUNDARY = new RegExp(`${TITLE}|(?<gap>[${LINE_BREAKS}]+)|(?<stop>[。！？]+[”’」』）]*)`, 'g');

/** Cuts at line breaks, and after 。！？ unless inside a 《title》. No entity crosses a cut. */
export function* sentencesOf(text: string): Generator<Sentence> {
  let start = 0;
  for (const { index, groups, 0: boundary } of text.matchAll(BOUNDARY)) {
    if (!groups?.gap && !groups?.stop) continue;
    const end = groups.gap ? index : index + boundary.length;
    if (end > start) yield { text: text.slice(start, end), start };
    start = index + boundary.length;
  }
  if (start < text.length) yield { text: text.slice(start), start };
}
