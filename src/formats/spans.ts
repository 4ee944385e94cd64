// The rules for spans that come from a file, whatever its format.
import { codePointLength, fromCodePoints } from '../text/offsets.ts';
import { keepLongest } from '../text/overlaps.ts';
import type { Span } from '../text/span.ts';
import { Refusal } from './problems.ts';
import type { Report, ScoredSpan } from './types.ts';

export interface GivenSpan extends ScoredSpan {
  /** What the file says that it covers. */
  text?: string;
  /** Where it stands, if not with its record. */
  place?: string;
}

/** Tools differ in how they quote blanks and line breaks. */
const BLANKS = /\s|\\n/g;

/** Returns ordered spans in UTF-16 units. One that misses its text is refused, since the others are then suspect too. */
export function settleSpans(
  text: string,
  given: GivenSpan[],
  report: Report,
  unit: 'code points' | 'UTF-16 units' = 'code points',
): ScoredSpan[] {
  const length = unit === 'code points' ? codePointLength(text) : text.length;
  const tell = ({ place }: GivenSpan, fault: string, outcome: string): void =>
    report({ ...(place && { place }), fault, outcome });
  const refuse = (span: GivenSpan, fault: string): never => {
    const message = `${describe(span)} ${fault}. Count offsets in ${unit}, in the text as it is now.`;
    throw span.place ? new Refusal(span.place, message) : new Error(message);
  };

  const filled = given.filter((span) => {
    if (span.end > length) refuse(span, `ends past the text's ${length} characters`);
    if (span.end <= span.start) tell(span, `${describe(span)} is empty`, 'It is left out');
    return span.end > span.start;
  });
  const kept = keepLongest(filled, (loser, winner) =>
    tell(loser, `${describe(winner)} overlaps ${describe(loser)}`, `${describe(loser)} is left out`),
  );
  return (unit === 'code points' ? fromCodePoints(text, kept) : kept).map((span, i) => {
    const { start, end, label, score, text: quoted } = span;
    const found = text.slice(start, end);
    if (quoted !== undefined && quoted.replace(BLANKS, '') !== found.replace(BLANKS, ''))
      refuse(kept[i], `covers "${found}" but quotes "${quoted}"`);
    if ([start, end].some((edge) => (text.codePointAt(edge - 1) ?? 0) > 0xffff))
      refuse(kept[i], 'cuts a character in two');
    return { start, end, label, ...(score !== undefined && { score }) };
  });
}

function describe({ label, start, end }: Span): string {
  return `${label} [${start},${end})`;
}

/** For formats in which a blank ends the label. */
export function unspaced(label: string, report: Report): string {
  const written = label.replace(/\s/g, '_');
  if (written !== label)
    report({ fault: `The label "${label}" has a blank`, outcome: `It is written as ${written}` });
  return written;
}
