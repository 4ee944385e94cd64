// A token and its tag on each line, and a blank line between sentences.
import type { Span } from '../text/span.ts';
import { LINE_END } from '../text/sentences.ts';
import { Refusal } from './problems.ts';
import { unspaced } from './spans.ts';
import type { Entry, Reading, Report, Writer } from './types.ts';

const TAG = /^(?:O|[BIMESLU][-_].+)$/;
/** A seat such as B-12 is not one. */
const ENTITY_TAG = /^[BIMESLU][-_].*\p{L}/u;
const DOCUMENT_START = '-DOCSTART-';
/** Weibo NER gives each character its position in its word. */
const POSITIONED = /^.\d+$/u;
/** What other tools would take for a separator is written as its code point, such as U+0020. */
const UNWRITABLE = /[\s\p{Cc}\p{Cs}]/u;
const ESCAPED = /^U\+[\dA-F]{4}$/;
const SAMPLE_LINES = 2000;

/** The prefixes of an entity's first, inner, last and only character. */
const SCHEMES = { conll: 'BIIB', bioes: 'BIES', bmes: 'BMES' };

interface Token {
  line: number;
  text: string;
  tag: string;
}

function fieldsOf(line: string): string[] {
  const fields = line.includes('\t')
    ? line.split('\t').map((field) => field.replace(/^ +| +$/g, ''))
    : line.split(' ').filter(Boolean);
  // A token can itself be a space.
  if (fields.length === 1 && line.startsWith(' ')) fields.unshift('');
  return fields.with(0, fields[0] || ' ');
}

const isBlank = (line: string): boolean => /^[ \t]*$/.test(line);

/** The fields of the first lines that cannot be comments. */
function sampleOf(lines: string[]): string[][] {
  return lines
    .filter((line) => !isBlank(line) && !line.startsWith('#') && !line.startsWith(DOCUMENT_START))
    .slice(0, SAMPLE_LINES)
    .map(fieldsOf);
}

/** The tags are in the last of the `candidates`, the columns that hold the most. */
function layoutOf(rows: string[][]): { token: number; tag: number; candidates: number[] } {
  const counts = [0];
  for (const row of rows)
    row.forEach((field, i) => (counts[i] = (counts[i] ?? 0) + Number(i > 0 && TAG.test(field))));
  const most = counts.reduce((a, b) => Math.max(a, b));
  const candidates = counts.flatMap((count, i) => (count && count === most ? i : []));
  const tag = candidates.at(-1) ?? 1;
  const isNumbered = tag > 1 && rows.every(([first]) => /^\d+$/.test(first));
  return { token: Number(isNumbered), tag, candidates };
}

/** Strict, since a table that is taken for CoNLL loses its other columns. */
export function looksLikeConll(text: string): boolean {
  const rows = sampleOf(text.split(LINE_END, SAMPLE_LINES));
  const column = layoutOf(rows).tag;
  const others = rows.map((row) => row.at(column) ?? '').filter((tag) => tag !== 'O');
  return others.length > 0 && others.length < rows.length && others.every((tag) => ENTITY_TAG.test(tag));
}

export function readConll(text: string, report: Report): Reading {
  const lines = text.split(LINE_END);
  const layout = layoutOf(sampleOf(lines));
  if (layout.candidates.length > 1)
    report({
      fault: `Columns ${layout.candidates.map((i) => i + 1).join(', ')} all hold tags`,
      outcome: `Column ${layout.tag + 1} is taken`,
    });
  const sentences: Token[][] = [[]];
  let marksEnds = false;
  lines.forEach((line, i) => {
    if (isBlank(line)) return void sentences.push([]);
    if (line.startsWith(DOCUMENT_START)) return;
    const { [layout.token]: token, [layout.tag]: tag = '' } = fieldsOf(line);
    if (TAG.test(tag)) {
      const text = ESCAPED.test(token) ? String.fromCharCode(parseInt(token.slice(2), 16)) : token;
      sentences[sentences.length - 1].push({ line: i + 1, text, tag });
      marksEnds ||= 'ESLU'.includes(tag[0]);
    } else if (!line.startsWith('#')) {
      const fault = `"${line.slice(0, 40)}" has no tag such as O or B-PER in column ${layout.tag + 1}`;
      throw new Refusal(`line ${i + 1}`, fault);
    }
  });
  const all = sentences.flat();
  if (all.length && all.every(({ text }) => POSITIONED.test(text))) {
    report({ fault: 'Each token is a character and a position number', outcome: 'The numbers are left out' });
    for (const token of all) [token.text] = token.text;
  }
  const entries = sentences
    .filter(({ length }) => length)
    .map((tokens) => entryOf(tokens, marksEnds, report));
  return { format: 'CoNLL', entries };
}

function entryOf(tokens: Token[], marksEnds: boolean, report: Report): Entry {
  const entities: Span[] = [];
  let text = '';
  let open: { span: Span; line: number } | undefined;
  const close = (): void => {
    if (open && marksEnds) {
      const fault = `The ${open.span.label} that begins here has no end tag`;
      report({ place: `line ${open.line}`, fault, outcome: 'It ends with its last tagged token' });
    }
    open = undefined;
  };
  tokens.forEach(({ line, tag, text: token }, i) => {
    if (i && areWords(tokens[i - 1].text, token)) text += ' ';
    const [part, label, start] = [tag[0], tag.slice(2), text.length];
    text += token;
    const continues = 'IMEL'.includes(part);
    if (continues && open?.span.label !== label) {
      const fault = open
        ? `"${tag}" continues an entity that began as ${open.span.label} on line ${open.line}`
        : `"${tag}" continues no entity`;
      report({ place: `line ${line}`, fault, outcome: 'It begins a new one' });
      open = undefined;
    } else if (!continues) close();
    if (part === 'O') return;
    if (!open) entities.push((open = { span: { start, end: start, label }, line }).span);
    open.span.end = text.length;
    if ('ESLU'.includes(part)) open = undefined;
  });
  close();
  return { text, entities, checked: true };
}

/** Latin words had a space between them. Single letters are parts of one word. */
function areWords(before: string, after: string): boolean {
  return before.length + after.length > 2 && /[a-z\d]$/i.test(before) && /^[a-z\d]/i.test(after);
}

export function conllWriter(scheme: keyof typeof SCHEMES): Writer {
  const [first, inner, last, only] = SCHEMES[scheme];
  return async function* (entries, report) {
    for await (const { text, entities } of entries) {
      if (!text) report({ fault: 'CoNLL cannot hold an empty record', outcome: 'It is left out' });
      let [lines, start, next] = ['', 0, 0];
      for (const character of text) {
        const end = start + character.length;
        const span = entities.at(next);
        let tag = 'O';
        if (span && span.start <= start) {
          const [begins, ends] = [span.start === start, span.end <= end];
          tag = `${begins ? (ends ? only : first) : ends ? last : inner}-${unspaced(span.label, report)}`;
          if (ends) next++;
        }
        lines += `${UNWRITABLE.test(character) ? escape(character) : character}\t${tag}\n`;
        start = end;
      }
      if (lines) yield `${lines}\n`;
    }
  };
}

function escape(character: string): string {
  return `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}
