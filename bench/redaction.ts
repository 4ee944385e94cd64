// How much redaction hides with its default settings. docs/redaction.md has the method.
import { Command } from 'commander';
import { requireFiles } from '../src/cli/documents.ts';
import { readRecords, readText } from '../src/cli/input.ts';
import { chosen } from '../src/extract/redact/choices.ts';
import { Coverage } from '../src/extract/redact/details.ts';
import { findDetails } from '../src/extract/redact/find.ts';
import { openHeads } from '../src/extract/redact/heads.ts';
import { textAt } from '../src/extract/redact/patterns.ts';
import { inputOf } from '../src/formats/catalogue.ts';
import { fromJsonl } from '../src/formats/jsonl.ts';
import { nodePlatform } from '../src/node/platform.ts';
import { remember } from '../src/remember.ts';
import type { Document, Span, Stretch } from '../src/text/span.ts';

const BARE_PLACE = 'LOC';
const CONTEXT = 8;

/** A document in which each detail is marked as {{type|text}}. */
function unmarked(marked: string): Document {
  const entities: Span[] = [];
  let markup = 0;
  const text = marked.replace(
    /\{\{(\w+)\|([^}]+)\}\}/g,
    (whole, label: string, detail: string, at: number) => {
      entities.push({ start: at - markup, end: at - markup + detail.length, label });
      markup += whole.length - detail.length;
      return detail;
    },
  );
  return { text, entities };
}

async function documentsIn(file: string): Promise<Document[]> {
  requireFiles([file]);
  if (inputOf(file) !== 'jsonl') return (await readText(file)).split(/^=====\r?\n/m).map(unmarked);
  const documents: Document[] = [];
  for await (const records of readRecords(file, fromJsonl)) documents.push(...records);
  return documents;
}

class Shares {
  private readonly rows = new Map<string, { hidden: number; all: number }>();

  count(row: string, isHidden: boolean): void {
    const counts = remember(this.rows, row, () => ({ hidden: 0, all: 0 }));
    counts.all++;
    counts.hidden += Number(isHidden);
  }

  print(title: string): void {
    console.log(title);
    for (const [row, { hidden, all }] of [...this.rows].sort())
      console.log(
        `  ${row.padEnd(28)}${((100 * hidden) / all).toFixed(2).padStart(7)}%  ${hidden} of ${all}`,
      );
  }
}

/** The offsets of its characters that are not blank. */
function charactersOf(text: string, { start, end }: Stretch = { start: 0, end: text.length }): number[] {
  return Array.from(text.slice(start, end).matchAll(/\S/gu), ({ index }) => start + index);
}

function quote(text: string, { start, end }: Stretch): string {
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
  return JSON.stringify(`${before}⟦${textAt(text, { start, end })}⟧${after}`);
}

await new Command('npx tsx bench/redaction.ts')
  .argument('<file>', 'marked documents (.txt), or labelled JSONL')
  .option('--together', 'redact the documents as one set, and not each alone')
  .option('--errors', 'also list what leaks, and what is hidden for nothing')
  .action(async (file: string, { together, errors }: { together?: boolean; errors?: boolean }) => {
    const documents = await documentsIn(file);
    const texts = documents.map(({ text }) => text);
    const tagger = await openHeads(nodePlatform);
    const examined = [];
    for (const set of together ? [texts] : texts.map((text) => [text]))
      examined.push(...(await findDetails(tagger, set)));
    tagger.dispose();

    const [mentions, others] = [new Shares(), new Shares()];
    for (const [i, { text, entities }] of documents.entries()) {
      const details = chosen(text, examined[i].details).hidden;
      const [hidden, marked] = [details, entities].map((stretches) => new Coverage(text.length, stretches));
      const secret = new Coverage(
        text.length,
        entities.filter(({ label }) => label !== BARE_PLACE),
      );
      for (const entity of entities) {
        const isHidden = charactersOf(text, entity).every((at) => hidden.has(at));
        mentions.count(entity.label, isHidden);
        if (entity.label === BARE_PLACE) continue;
        mentions.count(`(all but ${BARE_PLACE})`, isHidden);
        if (errors && !isHidden) console.log(`leak ${entity.label} ${quote(text, entity)}`);
      }
      for (const at of charactersOf(text)) {
        if (!marked.has(at)) others.count('in no mention', hidden.has(at));
        if (!secret.has(at)) others.count(`in no mention but ${BARE_PLACE}`, hidden.has(at));
      }
      for (const detail of errors ? details : [])
        if (charactersOf(text, detail).some((at) => !marked.has(at)))
          console.log(`extra ${detail.type} ${quote(text, detail)}`);
    }
    mentions.print('Mentions wholly hidden');
    others.print('Other characters hidden');
  })
  .parseAsync();
