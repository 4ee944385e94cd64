// The words of the view that turns resumes into a spreadsheet.
import type { SheetWords } from '../../extract/resume/sheet.ts';
import { formatCount, formatCounted as counted } from '../format.ts';

export const resumes = {
  title: 'Resumes to a spreadsheet',
  invitation: 'Drop resumes here: files, a folder or a zip',
  explanation:
    'Each Word, PDF, HTML or text file becomes a row with the name, phone, e-mail, degree, schools, majors, companies and titles.',
  example: 'Try an example',
  clear: 'Clear',
  confirmClear: 'Some corrections have not been exported. Clear the table all the same?',
  remove: 'Remove this row',
  confirmRemove: 'This row has corrections. Remove it all the same?',
  export: 'Export',
  formats: { csv: 'CSV', xlsx: 'Excel', jsonl: 'JSONL' },
  reading: 'Reading resumes',
  stopped: 'Stopped before the end. Add the same files again to get the rest.',
  noFiles: 'There are no files in that.',
  summary: (all: number, flagged: number): string =>
    counted(all, 'file') + (flagged ? `, ${formatCount(flagged)} to check` : ''),
  unsaved: 'Corrections not yet exported',
  keys: 'Arrow keys move, Enter corrects a cell, and Escape comes back. The table is not saved: export it before you leave.',
  oneALine: 'One on each line',
  corrected: 'corrected',
  undo: 'Undo correction',
  notInText: 'The text does not have these exact words.',
  text: 'Text of the resume',

  sheet: 'Resumes',
  columns: {
    file: 'File',
    name: 'Name',
    phone: 'Phone',
    email: 'E-mail',
    degree: 'Degree',
    schools: 'Schools',
    majors: 'Majors',
    companies: 'Companies',
    titles: 'Titles',
    status: 'Status',
  } satisfies SheetWords['columns'],
  ok: 'OK',
  failed: (cause: string): string => `Failed: ${cause}`,
  missing: (columns: string[]): string => `Missing: ${columns.join(', ')}`,
  duplicate: (file: string): string => `Duplicate of ${file}`,
};
