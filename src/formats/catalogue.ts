// The table of formats, for the page and the CLI alike. It holds no code, so that either can load it at no cost.

/** What can be written, and the extension that it gets. */
export const OUTPUTS = {
  jsonl: 'jsonl',
  csv: 'csv',
  xlsx: 'xlsx',
  html: 'html',
  conll: 'conll',
  bioes: 'bioes',
  bmes: 'bmes',
  doccano: 'jsonl',
  'label-studio': 'json',
  brat: 'zip',
  spacy: 'jsonl',
} as const;

export type Output = keyof typeof OUTPUTS;

export const OUTPUT_NAMES = Object.keys(OUTPUTS) as Output[];

/** What a plain table can be written as. */
export const TABLE_OUTPUTS = ['csv', 'xlsx', 'jsonl'] as const satisfies Output[];

export type TableOutput = (typeof TABLE_OUTPUTS)[number];

/** What can be read, and its extensions. Which labelled format a text or JSON file holds is told from its contents. */
const INPUTS = {
  text: ['txt', 'text', 'md', 'markdown'],
  conll: ['conll', 'bio', 'iob', 'iob2', 'bioes', 'bmes'],
  jsonl: ['jsonl', 'ndjson'],
  json: ['json'],
  brat: ['ann'],
  csv: ['csv', 'tsv'],
  html: ['html', 'htm', 'xhtml', 'mht', 'mhtml'],
  xlsx: ['xlsx', 'xlsm'],
  docx: ['docx', 'docm'],
  pdf: ['pdf'],
  zip: ['zip'],
  oldDocument: ['doc', 'wps', 'rtf', 'odt'],
  oldSheet: ['xls', 'et', 'ods'],
};

export type Input = keyof typeof INPUTS;

export function isGzipped(name: string): boolean {
  return /\.gz$/i.test(name);
}

const EXTENSION = /\.([a-z\d]+)(\.gz)?$/i;

export function inputOf(name: string): Input | undefined {
  const extension = EXTENSION.exec(name)?.[1].toLowerCase() ?? '';
  return (Object.keys(INPUTS) as Input[]).find((input) => INPUTS[input].includes(extension));
}

export function withoutExtension(name: string): string {
  return inputOf(name) ? name.replace(EXTENSION, '') : name;
}
