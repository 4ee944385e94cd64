// brat's standoff format: `x.txt`, and `x.ann` with lines such as `T1<TAB>ORG 7 13<TAB>text`.
import { strToU8, zipSync, type Zippable } from 'fflate';
import { codePointLength } from '../text/offsets.ts';
import { withoutExtension } from './catalogue.ts';
import { LINE_END } from '../text/sentences.ts';
import { quotedSpans } from './json-record.ts';
import { Refusal } from './problems.ts';
import { type GivenSpan, settleSpans, unspaced } from './spans.ts';
import type { Reading, Report, Writer } from './types.ts';

const ENTITY = /^T\S*\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s(.*))?$/s;
/** Relations, events, attributes, normalizations, notes and equivalences. */
const OTHER_LINE = /^([REAMN#]\S*|\*)\s|^\s*$/;

export function readBrat(text: string, annotations: string, report: Report): Reading {
  const characters = [...text];
  const spans = annotations.split(LINE_END).flatMap((line, i): GivenSpan[] => {
    if (OTHER_LINE.test(line)) return [];
    const place = `line ${i + 1} of its .ann`;
    const [, label, offsets, quoted] = ENTITY.exec(line) ?? [];
    if (!label) throw new Refusal(place, 'It should look like T1<TAB>ORG 7 13<TAB>text');
    const parts: GivenSpan[] = [];
    for (const [start, end] of offsets.split(';').map((pair) => pair.split(' ').map(Number))) {
      const last = parts.at(-1);
      // This is how brat stores a span across a line break.
      if (last && last.end <= start && !characters.slice(last.end, start).join('').trim()) last.end = end;
      else parts.push({ start, end, label, place });
    }
    if (parts.length === 1) return [{ ...parts[0], text: quoted }];
    report({ place, fault: `${label} ${offsets} is discontinuous`, outcome: 'Each part becomes an entity' });
    return parts;
  });
  return { format: 'brat', entries: [{ text, entities: settleSpans(text, spans, report), checked: true }] };
}

/** A zip with a pair of files for each record, and the list of labels that brat needs. */
export const writeBrat: Writer = async function* (entries, report) {
  const files: Zippable = {};
  const labels = new Set<string>();
  let count = 0;
  for await (const entry of entries) {
    const lines = quotedSpans(entry).flatMap(({ start, label: given, text }, i) => {
      const parts = [...text.matchAll(/[^\r\n]+/g)];
      if (/^[\r\n]|[\r\n]$/.test(text))
        report({ fault: 'A span begins or ends with a line break', outcome: 'That is trimmed off' });
      const offsets = parts.map(({ index, 0: part }) =>
        [index, index + part.length].map((edge) => start + codePointLength(text.slice(0, edge))).join(' '),
      );
      const label = unspaced(given, report);
      labels.add(label);
      return parts.length ? [`T${i + 1}\t${label} ${offsets.join(';')}\t${parts.join(' ')}\n`] : [];
    });
    const title = entry.file ? `-${withoutExtension(entry.file).replace(/[^\p{L}\p{N}]+/gu, '_')}` : '';
    const name = String(++count).padStart(6, '0') + title.slice(0, 60).toWellFormed();
    files[`${name}.txt`] = strToU8(entry.text);
    files[`${name}.ann`] = strToU8(lines.join(''));
    // Beyond this, a zip needs extensions that fflate does not write.
    if (2 * count >= 0xffff - 1) throw new Error('A brat zip holds at most 32,766 records. Split the data.');
  }
  const sections = ['[entities]', ...labels, '[relations]', '[events]', '[attributes]'];
  yield zipSync({ ...files, 'annotation.conf': strToU8(`${sections.join('\n')}\n`) });
};
