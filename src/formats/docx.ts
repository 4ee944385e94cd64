// Word's XML is read directly, because converters leave out headers, footers or text boxes.
import { strFromU8 } from 'fflate';
import { Parser } from 'htmlparser2';
import { officeParts } from './archives.ts';
import { TableRows } from './table-rows.ts';
import type { ReadOptions, Report } from './types.ts';

/** The parts that hold text, in the order of reading. */
const PARTS = ['header', 'document', 'diagrams/data', 'footnotes', 'endnotes', 'comments', 'footer'];
/** A text box's second copy, tracked deletions and moves, phonetic guides, and tab stops. */
const SKIPPED = new Set(['Fallback', 'del', 'moveFrom', 'rt', 'pPr']);
const CHARACTERS = new Map(Object.entries({ tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }));

export function textOfDocx(bytes: Uint8Array, report: Report, { keepRows }: ReadOptions = {}): string {
  const files = officeParts(bytes, 'docx');
  const texts = PARTS.flatMap((part) =>
    Object.keys(files)
      .filter((name) => name.replace(/\d*\.xml$/, '') === `word/${part}`)
      .sort()
      .map((name) => textOfPart(strFromU8(files[name]), report, keepRows)),
  );
  // Each section may repeat the header.
  return [...new Set(texts)].filter(Boolean).join('\n');
}

function textOfPart(xml: string, report: Report, keepRows = false): string {
  const lines: string[] = [];
  const rows = keepRows ? new TableRows(lines) : undefined;
  /** The lines of the open paragraphs. A text box lies inside one, and must not cut it in two. */
  const open: number[] = [];
  let [skipping, inText] = [0, false];
  const add = (text = ''): void => void (open.length && (lines[open[open.length - 1]] += text));
  const localName = (tag: string): string => tag.slice(tag.indexOf(':') + 1);
  new Parser(
    {
      onopentagname(tag) {
        const name = localName(tag);
        if (skipping || SKIPPED.has(name)) return void skipping++;
        inText = name === 't';
        if (name === 'tr') rows?.openRow();
        if (name === 'tc') rows?.openCell();
        if (name === 'p') open.push(lines.push('') - 1);
        else add(CHARACTERS.get(name));
        if (name === 'altChunk')
          report({ fault: 'It embeds another document', outcome: 'That is left out: save it again in Word' });
      },
      onclosetag(tag) {
        inText = false;
        if (skipping) skipping--;
        else if (localName(tag) === 'p') open.pop();
        else if (localName(tag) === 'tr') rows?.closeRow();
      },
      ontext: (text) => inText && add(text),
    },
    { xmlMode: true },
  ).end(xml);
  return lines.filter((line) => line.trim()).join('\n');
}
