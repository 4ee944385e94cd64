import { narrowed } from '../contacts.ts';
import { simplified } from '../simplified.ts';
import { filledWith } from './patterns.ts';

/** Markdown's emphasis and heading marks, but not the # of C# or one that stands for an @. */
const MARKUP = /[*`]+|(?<![a-z])#+(?!(?<=\w ?#) ?[\w-]+\.[a-z])/gi;
/** In a PDF, the gap in `姓 名` looks like one between cells. */
const SPACED_OUT = /(?<=(?<!\p{sc=Han})[^\P{sc=Han}男女无])\t(?=[^\P{sc=Han}男女无](?!\p{sc=Han}))/gu;

/** The one form in which rules read a text: narrow, simplified and with no markup. Offsets hold. */
export function plainForm(text: string): string {
  return simplified(narrowed(text)).replace(SPACED_OUT, ' ').replace(MARKUP, filledWith(' '));
}
