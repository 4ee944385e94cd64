import { remember } from '../remember.ts';
import { keepLongest } from '../text/overlaps.ts';
import type { Document, Entity, Term } from '../text/span.ts';
import { tagStream } from './stream.ts';
import type { Tagger, TagProgress } from './types.ts';

const INSIDE_WORD = /^[\p{sc=Latin}\d]{2}$/u;

/**
 * An entity whose text is a "never" term is dropped. Each mention of another term becomes an entity.
 * Where two overlap the longer wins, and of equals the dictionary's.
 */
class Dictionary {
  readonly labels = new Set<string>();
  private readonly terms: Map<string, string | null>;
  /** The lengths of the terms that begin with each UTF-16 unit. A position then costs a few look-ups at any size. */
  private readonly lengths = new Map<string, Set<number>>();

  constructor(terms: Iterable<Term>) {
    this.terms = new Map(terms);
    for (const [term, label] of this.terms) {
      if (!term || !label) continue;
      this.labels.add(label);
      remember(this.lengths, term[0], () => new Set<number>()).add(term.length);
    }
  }

  /** `entities` are the model's between `from` and `to`. */
  apply(whole: string, entities: Entity[], from = 0, to = whole.length): Entity[] {
    const cutsWord = (edge: number): boolean => edge > 0 && INSIDE_WORD.test(whole.slice(edge - 1, edge + 1));
    const mentions: Entity[] = [];
    for (let start = from; start < to; start++) {
      for (const length of this.lengths.get(whole[start]) ?? []) {
        const end = start + length;
        const text = whole.slice(start, end);
        const label = end <= to && this.terms.get(text);
        if (label && !cutsWord(start) && !cutsWord(end)) mentions.push({ start, end, label, text, score: 1 });
      }
    }
    return keepLongest([...mentions, ...entities.filter(({ text }) => this.terms.get(text) !== null)]);
  }
}

/** The same tagger, with its results corrected by `terms`. */
export function withDictionary(tagger: Tagger, terms: Iterable<Term> = []): Tagger {
  const list = [...terms];
  if (!list.length) return tagger;
  const dictionary = new Dictionary(list);
  const correct = ({ text, entities }: Document<Entity>): Document<Entity> => ({
    text,
    entities: dictionary.apply(text, entities),
  });
  const corrected: Tagger = {
    get labels() {
      return [...new Set([...tagger.labels, ...dictionary.labels])];
    },
    get engine() {
      return tagger.engine;
    },
    async tag(text, { signal, onProgress } = {}) {
      let from = 0;
      const report = (progress: TagProgress): void => {
        onProgress?.({
          ...progress,
          entities: dictionary.apply(text, progress.entities, from, progress.done),
        });
        from = progress.done;
      };
      return correct(await tagger.tag(text, { signal, onProgress: onProgress && report }));
    },
    tagAll: async (texts, options) => (await tagger.tagAll(texts, options)).map(correct),
    tagStream: (texts, options) => tagStream(corrected, texts, options?.signal),
    setModel: (model) => tagger.setModel(model),
    dispose: () => tagger.dispose(),
  };
  return corrected;
}
