/** Columns of figures. A row's label comes last, where its width cannot push them out of line. */
export function tableOf(rows: string[][]): string {
  return rows
    .map((cells) => cells.map((cell, i) => (i < cells.length - 1 ? cell.padStart(9) : cell)).join('  '))
    .join('\n');
}
