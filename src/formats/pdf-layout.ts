// A PDF has lines and no paragraphs. This joins the lines that only a margin had parted.

export interface Line {
  text: string;
  left: number;
  right: number;
  /** From its end to the page's edge. */
  room: number;
  /** Of its baseline, from the foot of the page. */
  height: number;
  /** Of its font. */
  size: number;
  /** It is a table's row or opens an item, so that no wrap leads into it. */
  opens?: boolean;
  /** It is a table's row, which wraps into nothing. */
  closes?: boolean;
}

/** In characters. Anything narrower is a list or a table's cell, however even its edge. */
const NARROWEST_COLUMN = 10;

export function joinLines(pages: Line[][]): string {
  const running = runningLines(pages);
  const bodies = pages.map((page) => {
    const lines = page.filter((line) => !running.has(line));
    return lines.map((line) => ({ ...line, isFull: fillsColumn(line, lines) }));
  });
  const notes = bodies.flatMap((page, i) => takeNotes(page, bodies.at(i + 1)?.at(0)));
  const body = [...bodies.flat(), ...notes];
  const text = body.map((line, i) => {
    const next = body.at(i + 1);
    if (!next || !line.isFull || !follows(line, next)) return `${line.text}\n`;
    return /[a-z\d,.]$/i.test(line.text) && /^[a-z\d]/i.test(next.text) ? `${line.text} ` : line.text;
  });
  return (text.join('') + Array.from(running, ({ text }) => text).join('\n')).trimEnd();
}

/** Headers and footers, which would cut a paragraph that runs over the page. They go last. */
function runningLines(pages: Line[][]): Set<Line> {
  const keyOf = ({ text, height }: Line): string => `${Math.round(height)} ${text.replace(/\d+/g, '')}`;
  const edges = pages.flatMap((page) => {
    const isInParagraph = (line: Line): boolean =>
      fillsColumn(line, page) &&
      page.some((other) => other !== line && Math.abs(other.height - line.height) < 2 * line.size);
    return page
      .toSorted((a, b) => b.height - a.height)
      .filter((line, i) => (i === 0 || i === page.length - 1) && !isInParagraph(line));
  });
  const counts = new Map<string, number>();
  for (const key of edges.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return new Set(edges.filter((line) => (counts.get(keyOf(line)) ?? 0) >= Math.max(2, pages.length / 3)));
}

/** Removes the footnotes and boxes that stand between a page's last line and its continuation, `next`. */
function takeNotes<L extends Line & { isFull: boolean }>(page: L[], next?: Line): L[] {
  const last = page.findLastIndex(({ isFull }) => isFull);
  if (!next || last < 0 || !follows(page[last], next)) return [];
  const goesOn = (line: Line): boolean => isAlike(line, next) && line.height < page[last].height;
  return page.slice(last + 1).some(goesOn) ? [] : page.splice(last + 1);
}

/** Whether it reaches about as far as most of the long lines that start where it does. */
function fillsColumn({ left, right, room, size }: Line, page: Line[]): boolean {
  if (right - left < NARROWEST_COLUMN * size) return false;
  const neighbours = page.filter((other) => Math.abs(other.left - left) < 3 * size);
  const further = neighbours.filter((other) => other.right - right > 2.5 * size).length;
  const level = neighbours.filter((other) => Math.abs(other.right - right) < size);
  // The right margin is taken to be about as wide as the left.
  const shortfall = (room - left) / size;
  // The longest line of a list stops short of the margin, and has no equals.
  if (shortfall > 2.5 && level.length < 3) return false;
  // Equal lines that stop far short of it are a list too, unless another column is what stops them.
  if (shortfall > 5 && !hasColumnBeside(level, page)) return false;
  // A title across two columns reaches further than their lines, which are full all the same.
  return !further || level.length > 2 + further;
}

function hasColumnBeside(lines: Line[], page: Line[]): boolean {
  const edge = Math.max(...lines.map(({ right }) => right));
  const foot = Math.min(...lines.map(({ height }) => height));
  const head = Math.max(...lines.map(({ height }) => height));
  return page.some(({ left, height, size }) => left > edge && height > foot - size && height < head + size);
}

export function isLevel(line: Pick<Line, 'height' | 'size'>, other: Pick<Line, 'height'>): boolean {
  return Math.abs(line.height - other.height) < 0.6 * line.size;
}

function isAlike(a: Line, b: Line): boolean {
  return Math.abs(a.size - b.size) < 0.1 * a.size;
}

function follows(line: Line, next: Line): boolean {
  if (line.closes || next.opens) return false;
  return (
    isAlike(line, next) && line.height - next.height < 3 * line.size && !/[。！？：]\d*$/.test(line.text)
  );
}
