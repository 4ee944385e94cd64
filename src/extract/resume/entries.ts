// The applicant's own lines, each with its mentions and with the lines that may belong with it.
import type { Span } from '../../text/span.ts';
import type { Piece } from './layout.ts';
import { type Mention, readPiece } from './mentions.ts';
import type { Kind } from './phrase-kinds.ts';
import { DATE } from './vocabulary.ts';

const HEADCOUNT = /\d-\d+人|\d人以[上下]|少于\d+人/;

export interface Line {
  pieces: Piece[];
  mentions: Mention[];
  section: Piece['section'];
  text: string;
  isDated: boolean;
  /** It opens with a sentence, as the account of a job does. */
  isProse: boolean;
  hasProse: boolean;
}

/** A line, and those that may be of one job or one school with it: in its section, with no sentence between. */
export interface Entry {
  line: Line;
  /** At most one. */
  above: Line[];
  /** At most one. */
  below: Line[];
  /** The line, and up to two on each side. */
  all: Line[];
}

/** An entry for each of the applicant's own lines, without what is about others or about wishes. */
export function entriesOf(plain: string, pieces: Piece[], entities: Span[]): Entry[] {
  const byLine = new Map<number, Piece[]>();
  for (const piece of pieces) {
    if (piece.isOthers || piece.section === 'wanted' || piece.label?.role === 'wanted') continue;
    byLine.set(piece.line, [...(byLine.get(piece.line) ?? []), piece]);
  }
  const lines = Array.from(byLine.values(), (own) => lineOf(plain, own, entities));
  return lines.filter((line) => !isProfile(line)).map((_, i, kept) => entryAround(kept, i));
}

/** A job site's line about the employer, whose trade may read like a name or a post: 会计/审计 | 50-150人. */
function isProfile(line: Line): boolean {
  const namesJob =
    listed([line], 'org').length > 0 || line.pieces.some(({ label }) => label?.role === 'title');
  return HEADCOUNT.test(line.text) && !line.isDated && !line.isProse && !namesJob;
}

function lineOf(plain: string, pieces: Piece[], entities: Span[]): Line {
  const readings = pieces.map((piece) => readPiece(plain, piece, entities));
  const text = pieces.map(({ start, end }) => `${plain.slice(start, end)}\t`).join('');
  return {
    pieces,
    mentions: readings.flatMap(({ mentions }) => mentions),
    section: pieces[0].section,
    text,
    isDated: DATE.test(text),
    isProse: readings[0].isProse,
    hasProse: readings.some(({ hasProse }) => hasProse),
  };
}

function entryAround(lines: Line[], index: number): Entry {
  const line = lines[index];
  const side = (step: number): Line[] => {
    const near = [lines[index + step], lines[index + 2 * step]] as (Line | undefined)[];
    const end = near.findIndex((other) => !other || other.isProse || other.section !== line.section);
    return near.slice(0, end < 0 ? undefined : end) as Line[];
  };
  const [before, after] = [side(-1), side(1)];
  return { line, above: before.slice(0, 1), below: after.slice(0, 1), all: [line, ...after, ...before] };
}

export function listed(lines: Line[], kind: Kind): Mention[] {
  return lines.flatMap(({ mentions }) =>
    mentions.filter((mention) => mention.isListed && mention.kind === kind),
  );
}
