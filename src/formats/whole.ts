// A file as one text, with its tables' columns still under their headings.
import type { Reading, ReadOptions } from './types.ts';

export const WHOLE: ReadOptions = { keepRows: true, verbatim: true };

/** Of a file that was read with `WHOLE`. */
export function wholeText({ entries }: Reading): string {
  return entries.map(({ text }) => text).join('\n');
}
