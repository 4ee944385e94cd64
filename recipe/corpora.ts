import { readLabelled, readText } from '../src/cli/input.ts';
import { fromJsonl } from '../src/formats/jsonl.ts';
import { toCodePoints } from '../src/text/offsets.ts';
import { overlap, type Document } from '../src/text/span.ts';

/** Reads the public corpora from `folder`, and the sets made so far from `work`. */
export class Sources {
  constructor(
    private readonly folder: string,
    private readonly work: string,
  ) {}

  /** Leaves out the few records in which one entity lies inside another. Test splits cannot be named. */
  async corpus(name: string, split: 'train' | 'dev' | 'all' = 'train'): Promise<Document[]> {
    const isFlat = (line: string): boolean => {
      const { entities } = JSON.parse(line) as Document;
      return entities.every((span) => entities.every((other) => other === span || !overlap(span, other)));
    };
    const text = await readText(`${this.folder}/${name}/${split}.jsonl.gz`);
    return text.trim().split('\n').filter(isFlat).map(fromJsonl);
  }

  unlabelled(name: string): Promise<string> {
    return readText(`${this.folder}/unlabelled/${name}.txt.gz`);
  }

  made(name: string): Promise<Document[]> {
    return readLabelled(this.pathOf(name));
  }

  pathOf(name: string): string {
    return `${this.work}/${name}.jsonl`;
  }
}

export function recordOf({ text, entities }: Document): string {
  return JSON.stringify({ text, entities: toCodePoints(text, entities) });
}

/** The distinct texts that carry one of `labels`. */
export function mentionsOf(documents: Document[], ...labels: string[]): string[] {
  const mentions = documents.flatMap(({ text, entities }) =>
    entities.filter(({ label }) => labels.includes(label)).map(({ start, end }) => text.slice(start, end)),
  );
  return [...new Set(mentions)];
}
