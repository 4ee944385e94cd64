import { type Field, FIELDS } from '../../extract/resume/fields.ts';
import type { Column } from '../../extract/resume/sheet.ts';

/** The status comes early, where it is seen without scrolling. */
export const SHOWN_COLUMNS: Column[] = ['file', 'status', ...FIELDS];

/** The selected cell, and which of its values. */
export interface Cursor {
  row: number;
  column: Column;
  value: number;
}

const STEPS = new Map<string, [rows: number, columns: number]>([
  ['ArrowDown', [1, 0]],
  ['ArrowUp', [-1, 0]],
  ['ArrowRight', [0, 1]],
  ['ArrowLeft', [0, -1]],
  ['PageDown', [10, 0]],
  ['PageUp', [-10, 0]],
  ['End', [0, Infinity]],
  ['Home', [0, -Infinity]],
]);

export function fieldOf(column: Column): Field | undefined {
  return FIELDS.find((field) => field === column);
}

/** Undefined if `key` moves nothing. */
export function moved({ row, column }: Cursor, key: string, rowCount: number): Cursor | undefined {
  const step = STEPS.get(key);
  if (!step) return undefined;
  const nearest = (index: number, count: number): number => Math.max(0, Math.min(index, count - 1));
  return {
    row: nearest(row + step[0], rowCount),
    column: SHOWN_COLUMNS[nearest(SHOWN_COLUMNS.indexOf(column) + step[1], SHOWN_COLUMNS.length)],
    value: 0,
  };
}
