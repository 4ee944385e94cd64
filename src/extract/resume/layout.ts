// Cuts a resume into pieces, each with what its heading, its label or its column's header says about it.
import type { Stretch } from '../../text/span.ts';
import { phonesIn, stretchesOf } from '../contacts.ts';
import { type Section, sectionHeaded } from './headings.ts';
import { type Label, labelsIn, OWN, type Role } from './labels.ts';
import { DATE_RANGE } from './vocabulary.ts';

/** A line, or the part of one that a label or a header governs. */
export interface Piece extends Stretch {
  /** Counts the lines that have words. */
  line: number;
  section: Section;
  label?: Label;
  /** It is about a referee, a relative or the like. */
  isOthers: boolean;
}

type Part = Stretch & Pick<Piece, 'label'>;

/** A longer line is cut, at a sentence's end if it has one, since a line's mentions are compared with each other. */
const LINE = /.{1,500}$|.{1,500}。|.{1,500}[;, \t]|.{1,500}/gm;
const BEFORE_DATES = new RegExp(` (?=${DATE_RANGE.source})`, 'giu');
/** What parts a table's cells. */
const RULE = /[\t|]/;
const NOBODY = /^\s*(?:无|暂无|本人)\P{L}*$/u;
const HAS_WORDS = /[\p{L}\d]/u;
/** It may follow a column's header: `出生地 Birthplace`. */
const TRANSLATION = /^ [a-z .]+$/i;
/** After `求职意向：…` or `证书：…` the section that was open goes on. */
const LASTING: Section[] = ['education', 'work', 'project', 'campus'];
/** Lines that follow a referee's name with these are still about the referee. */
const DETAILS: (Role | undefined)[] = ['contact', 'company', 'title', 'other'];
/** Labels that these sections never have. */
const FOREIGN_ROLES: Partial<Record<Section, Role[]>> = {
  others: ['school', 'major', 'wanted'],
  wanted: ['name', 'contact', 'degree', 'school', 'major', 'company'],
};

/** `plain` is the text in its `plainForm`. */
export function piecesOf(plain: string): Piece[] {
  const reader = new LayoutReader();
  return stretchesOf(LINE, unfolded(plain))
    .filter(({ start, end }) => HAS_WORDS.test(plain.slice(start, end)))
    .flatMap(({ start, end }, line) =>
      reader
        .read(plain.slice(start, end), line === 0)
        .map((piece) => ({ ...piece, line, start: start + piece.start, end: start + piece.end })),
    );
}

/** Pasting may leave a whole resume on one line. It is broken again at its headings and dates, and offsets hold. */
function unfolded(plain: string): string {
  return plain.replace(/.{120,}/g, (line) => {
    const broken = line.replace(/ (\p{sc=Han}{4}) (?!:)/gu, (all, word: string) =>
      sectionHeaded(word) ? `\n${word}\n` : all,
    );
    return broken.split('\n').length < 5 ? line : broken.replace(BEFORE_DATES, '\n');
  });
}

/** Takes the lines in turn, and remembers what one says about the next. */
class LayoutReader {
  private section: Section = 'basics';
  /** That of the line before, if it was one. */
  private lastHeading?: Section;
  private header?: (Label | undefined)[];
  private isRuled = false;
  /** A label that ended its line, and so governs the next. */
  private dangling?: Label;
  /** A referee has been named, and no number for them yet. */
  private awaitsOthersPhone = false;

  read(line: string, isFirst: boolean): Omit<Piece, 'line'>[] {
    const labels = labelsIn(line, isFirst);
    const heading = /[:\t] *[\p{L}\d]/u.test(line.trim()) ? undefined : sectionHeaded(line);
    if (heading) {
      // Headings in a row are text boxes, which a file may list apart from what stands under them.
      this.section = this.lastHeading && this.lastHeading !== heading ? 'basics' : heading;
      [this.lastHeading, this.header] = [heading, undefined];
      this.dangling = labels.find(({ role }) => role === 'degree');
      return [];
    }
    this.lastHeading = undefined;
    if (endsSection(this.section, line, labels)) this.section = 'basics';
    const { section, from } = this.openingOf(line, labels);
    const parts =
      this.tableRow(line, labels) ??
      this.labelledParts(
        line,
        labels.filter(({ end }) => end > from),
        from,
      );
    return this.withOwners(line, parts, section);
  }

  /** A heading may share its line with the first entry, as in a form's left column. */
  private openingOf(line: string, labels: Label[]): { section: Section; from: number } {
    const opening = /^[^\p{L}]{0,8}(?:\p{L}[^\t|:】]{0,30}[\t|:】]|\p{L}{4,6} )/u.exec(line)?.[0] ?? '';
    const section = sectionHeaded(opening);
    const role = labels.find(({ start }) => start < opening.length)?.role;
    if (!section || (role && role !== 'aside')) return { section: this.section, from: 0 };
    if (LASTING.includes(section) || section === 'basics' || /\t/.test(opening)) this.section = section;
    return { section, from: opening.length };
  }

  private tableRow(line: string, labels: Label[]): Part[] | undefined {
    const cells = cellsOf(line);
    const labelOf = (cell: Stretch): Label | undefined =>
      labels.findLast(
        ({ start, end }) =>
          start >= cell.start &&
          end <= cell.end &&
          !HAS_WORDS.test(line.slice(end, cell.end).replace(TRANSLATION, '')),
      );
    const heads = cells.map(labelOf);
    const count = heads.filter(Boolean).length;
    // In a row of labels and their values, no label stands beside another.
    const hasNeighbours = heads.some((head, i) => head && heads[i + 1]);
    if (hasNeighbours && count >= 0.6 * cells.length && !/[\d:]/.test(line)) {
      [this.header, this.isRuled] = [heads, RULE.test(line)];
      return [];
    }
    // A heading's cell may span the rows below it, which are then one cell short.
    const header = this.header?.slice(!this.header[0] && this.header.length > cells.length ? 1 : 0);
    if (header?.length === cells.length && !heads[0] && this.isRuled === RULE.test(line))
      return cells.map((cell, i) => ({ ...cell, label: header[i] }));
    if (heads[0] || !RULE.test(line)) this.header = undefined;
    return undefined;
  }

  private labelledParts(line: string, labels: Label[], from: number): Part[] {
    const opening = {
      start: from,
      end: Math.max(from, labels[0]?.start ?? line.length),
      label: this.dangling,
    };
    const values = labels.map((label, i) => ({
      start: label.end,
      end: labels[i + 1]?.start ?? line.length,
      label,
    }));
    const isFilled = ({ start, end }: Stretch): boolean => HAS_WORDS.test(line.slice(start, end));
    const last = values.at(-1);
    // An empty cell at the end of a row is a blank that was not filled in.
    this.dangling = last && !isFilled(last) && !RULE.test(line.slice(last.start)) ? last.label : undefined;
    // 推荐人 姓名:… must still tell whose the name is.
    return [opening, ...values].filter((part) => isFilled(part) || part.label?.role === 'other');
  }

  private withOwners(line: string, parts: Part[], section: Section): Omit<Piece, 'line'>[] {
    const aboutRelative = parts.some(({ label }) => /关系|称谓/.test(label?.words ?? ''));
    let isOthers = aboutRelative || (this.awaitsOthersPhone && DETAILS.includes(parts[0]?.label?.role));
    let hasPhone = false;
    const pieces = parts.map((part) => {
      const { role, words = '' } = part.label ?? {};
      const givesPhone = phonesIn(line.slice(part.start, part.end)).length > 0;
      if (role === 'other') [isOthers, hasPhone] = [!NOBODY.test(line.slice(part.start, part.end)), false];
      else if (
        OWN.test(words) ||
        (hasPhone && givesPhone) ||
        (!aboutRelative && role !== 'name' && !DETAILS.includes(role))
      )
        isOthers = aboutRelative;
      hasPhone ||= isOthers && givesPhone;
      return { ...part, section, isOthers: isOthers || section === 'others' };
    });
    const namesContact = parts.some(({ label }) =>
      /紧急|证明|推荐|担保|refer|emergency/i.test(label?.words ?? ''),
    );
    this.awaitsOthersPhone = isOthers && !hasPhone && (namesContact || this.awaitsOthersPhone);
    return pieces;
  }
}

/** The applicant's own facts often follow wishes or referees with no heading between. */
function endsSection(section: Section, line: string, labels: Label[]): boolean {
  const foreign = FOREIGN_ROLES[section];
  if (!foreign) return false;
  return (
    DATE_RANGE.test(line) ||
    // In a sentence, a wish is known by its own words.
    (section === 'wanted' && /,.*。/.test(line)) ||
    labels.some(({ role, words }) => foreign.includes(role) || (role !== 'other' && OWN.test(words)))
  );
}

/** Tabs and bars part cells, even empty ones. Without them, blanks do. */
function cellsOf(line: string): Stretch[] {
  if (!RULE.test(line)) return stretchesOf(/\S+/g, line);
  const cells = stretchesOf(/(?<=^|[\t|])[^\t|]*/g, line);
  return /^ *\|.*\| *$/.test(line) ? cells.slice(1, -1) : cells;
}
