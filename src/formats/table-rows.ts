/** Follows a reader through its tables, and joins the lines of each row's cells with tabs. */
export class TableRows {
  /** For each open row, the lines at which its cells begin. Tables may be nested. */
  private readonly open: number[][] = [];

  /** `lines` is the reader's own list, which it goes on adding to. */
  constructor(private readonly lines: string[]) {}

  openRow(): void {
    this.open.push([]);
  }

  openCell(): void {
    this.open.at(-1)?.push(this.lines.length);
  }

  closeRow(): void {
    const starts = this.open.pop();
    if (!starts?.length) return;
    const cells = starts.map((start, i) => textOfCell(this.lines.slice(start, starts[i + 1])));
    // A cell of several lines is a column of the page, whose lines must not run into its neighbour's.
    const isColumn = (cell: string): boolean => cell.includes('\n');
    const row = cells
      .map((cell, i) => (!i ? '' : isColumn(cell) || isColumn(cells[i - 1]) ? '\n' : '\t') + cell)
      .join('');
    this.lines.length = starts[0];
    if (row.trim()) this.lines.push(row);
  }
}

/** Forms stack a label's characters in a narrow cell, one or two to a line. */
function textOfCell(all: string[]): string {
  const lines = all.filter((line) => line.trim());
  return lines.join(lines.every((line) => line.trim().length <= 2) ? '' : '\n');
}
