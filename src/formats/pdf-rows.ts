// A PDF has no tables, only words in places. This puts wrapped cells, and then rows, back together.
import { isLevel, type Line } from './pdf-layout.ts';

/** A bullet, a number, a date or a label. */
const ITEM =
  /^(?:[^\p{L}\d，。、；：,.;:)）”》]|\d\d?[.、)）](?!\d)|(?:19|20)\d\d\D|\d\d ?年|[\p{sc=Han}\s]{2,6}[：:])/u;

/** A range of dates or an e-mail address, across a line's end. */
const CUT_WORD = /\d[-–—~至]\n(?:19|20|至?今)|@[\w-]*\.?\n[a-z.]|@[\w.-]*\n[a-z.]{1,4}$/;

/** `fragments` are one page's, in the order of drawing, cut at every wide gap. */
export function rowsOf(fragments: Line[]): Line[] {
  const rows: Line[] = [];
  let last: Cell | undefined;
  for (const cell of cellsOf(fragments)) {
    const row = rows.at(-1);
    if (row && last && isBeside(last, cell)) {
      // A long cell after a bullet or a label is a paragraph, which may wrap.
      const closes = cell.text.length < 20;
      Object.assign(row, {
        text: `${row.text}\t${cell.text}`,
        right: cell.right,
        room: cell.room,
        opens: true,
        closes,
      });
    } else rows.push({ ...cell, opens: ITEM.test(cell.text) });
    last = cell;
  }
  return rows;
}

interface Cell extends Line {
  /** Of its last baseline. */
  foot: number;
}

function isBeside(cell: Cell, next: Cell): boolean {
  return (
    next.left >= cell.right - cell.size &&
    next.foot < cell.height + cell.size &&
    cell.foot < next.height + cell.size
  );
}

function cellsOf(fragments: Line[]): Cell[] {
  const cells: Cell[] = [];
  fragments.forEach((fragment, i) => {
    const cell = cells.at(-1);
    if (cell && wrapsInCell(fragments, i)) {
      cell.text += fragment.text;
      cell.foot = fragment.height;
    } else cells.push({ ...fragment, foot: fragment.height });
  });
  return cells;
}

/** In characters: a cell's padding on both sides of a border, and the character that did not fit. */
const WRAP_SLACK = 2.2;
/** How many lines a wrapped cell may have after this one. */
const MOST_WRAPS = 3;

/** Whether the fragment goes on with the one before, which the next cell of the row had cut short. */
function wrapsInCell(fragments: Line[], index: number): boolean {
  const [above, line] = [fragments[index - 1], fragments[index]];
  const isUnder =
    !isLevel(above, line) && line.height < above.height && above.height - line.height < 1.8 * line.size;
  const fits = line.left > above.left - line.size && line.right < above.right + line.size;
  if (!isUnder || !fits) return false;
  if (CUT_WORD.test(`${above.text}\n${line.text}`)) return true;
  if (ITEM.test(line.text)) return false;
  // A row is drawn cell by cell, so the next cell begins by going back up.
  const nextCell = fragments
    .slice(index + 1, index + 2 + MOST_WRAPS)
    .find(
      (other, i) => other.left > above.right && other.height > fragments[index + i].height + 0.3 * line.size,
    );
  if (nextCell) return nextCell.left - above.right < WRAP_SLACK * line.size || above.text.length <= 2;
  // The last cell of a row is cut short by the margin, and its rest is too short to be a line of its own.
  const before = fragments[index - 2] as Line | undefined;
  const endsRow =
    before && before.right < above.left && Math.abs(before.height - above.height) < 1.8 * line.size;
  return (
    Boolean(endsRow) &&
    Math.abs(line.left - above.left) < line.size &&
    line.text.length <= 3 &&
    above.text.length > 4
  );
}
