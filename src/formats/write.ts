import type { Output } from './catalogue.ts';
import { conllWriter } from './conll.ts';
import { toDoccano } from './doccano.ts';
import { lineWriter } from './json-record.ts';
import { toJsonl } from './jsonl.ts';
import { writeLabelStudio } from './label-studio.ts';
import { describeProblem } from './problems.ts';
import { toSpacy } from './spacy.ts';
import type { Entries, Entry, Writer } from './types.ts';

/** For a format that cannot tell a model's entities from a person's. */
function scoreless(write: Writer): Writer {
  return (entries, report) => {
    async function* watched(): AsyncGenerator<Entry> {
      for await (const entry of entries) {
        if (!entry.checked)
          report({
            fault: "The format cannot mark a record as unlabelled or a model's output",
            outcome: 'Every record will read back as checked',
          });
        yield entry;
      }
    }
    return write(watched(), report);
  };
}

const WRITERS: Record<Output, () => Writer | Promise<Writer>> = {
  jsonl: () => lineWriter(toJsonl),
  csv: async () => (await import('./csv.ts')).writeCsv,
  xlsx: async () => (await import('./xlsx.ts')).writeXlsx,
  html: async () => (await import('./html.ts')).writeHtml,
  conll: () => scoreless(conllWriter('conll')),
  bioes: () => scoreless(conllWriter('bioes')),
  bmes: () => scoreless(conllWriter('bmes')),
  doccano: () => scoreless(lineWriter(toDoccano)),
  'label-studio': () => writeLabelStudio,
  brat: async () => scoreless((await import('./brat.ts')).writeBrat),
  spacy: () => lineWriter(toSpacy),
};

/** `onProblem` hears once of each thing that the format cannot hold. */
export async function* writeEntries(
  format: Output,
  entries: Entries,
  onProblem: (problem: string) => void,
): AsyncGenerator<string | Uint8Array> {
  const told = new Set<string>();
  yield* (await WRITERS[format]())(entries, (problem) => {
    if (!told.has(problem.fault)) onProblem(describeProblem(format, problem));
    told.add(problem.fault);
  });
}
