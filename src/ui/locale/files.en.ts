// The words of opening and exporting files, and of the dictionary.
import type { Output } from '../../formats/catalogue.ts';
import { formatCount, formatCounted as counted } from '../format.ts';

export const files = {
  files: {
    open: 'Open files',
    addFolder: 'Add a folder',
    drop: 'Drop files, a folder or a zip',
    reading: (name: string): string => `Reading ${name}`,
    preview: 'Preview',
    text: 'Text',
    records: (all: number, checked: number): string =>
      counted(all, 'record') + (checked ? `, ${formatCount(checked)} taken as checked` : ''),
    predicted: 'Entities that a model gave are not taken as checked. Only their text is added.',
    problems: (count: number): string => counted(count, 'problem'),
    more: (count: number): string => `And ${formatCount(count)} more.`,
    skipped: (names: string): string => `Left out, as of no known kind: ${names}`,
    column: 'Column',
    wholeRows: 'Whole rows',
    add: 'Add',

    export: 'Export entities',
    scope: 'Documents',
    thisDocument: 'This document',
    allDocuments: (count: number): string => `All my documents (${formatCount(count)})`,
    format: 'Format',
    formats: {
      jsonl: 'JSONL',
      csv: 'CSV, a row for each entity',
      xlsx: 'Excel, a row for each entity',
      html: 'Highlighted HTML',
      conll: 'CoNLL (BIO)',
      bioes: 'CoNLL (BIOES)',
      bmes: 'CoNLL (BMES)',
      doccano: 'doccano',
      'label-studio': 'Label Studio',
      brat: 'brat (zip)',
      spacy: 'spaCy JSONL',
    } satisfies Record<Output, string>,
    exportHint: 'Your corrections, and the chosen model’s entities wherever you have made none.',
    needsModel: 'The model is not ready yet.',
    save: 'Save file',
    savedWithProblems: 'The file is saved, but this format could not hold everything.',
    close: 'Close',
  },

  dictionary: {
    title: 'Dictionary',
    hint: 'Terms apply to every document. Where a term and an entity overlap the longer wins, and your corrections outrank both. A file has a term, a tab and a label on each line; the label O means never.',
    term: 'Term',
    label: 'Its label',
    always: 'Always this label',
    never: 'Never an entity',
    import: 'Import terms',
    export: 'Export terms',
    empty: 'Remove all terms',
    confirmEmpty: 'Remove every term from the dictionary? This cannot be undone.',
    imported: (name: string, count: number, changed: number): string =>
      `Added ${counted(count, 'term')} from ${name}.` +
      (changed ? ` ${formatCount(changed)} had another label before.` : ''),
    more: (count: number): string => `And ${formatCount(count)} more. Type a term to find it.`,
  },
};
