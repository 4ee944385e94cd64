import { keepLongest } from '../text/overlaps.ts';
import type { Document, Entity, Term } from '../text/span.ts';
import { tagStream } from './stream.ts';
import type { Tagger, TagProgress } from './types.ts';

const INSIDE_WORD = /^[\p{sc=Latin}\d]{2}$/u;

const HASH_BITS = 22;
const [GOES_ON, ENDS] = [1, 2];

/** The hash of a text, from that of all but its last UTF-16 unit. */
function extended(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x9e3779b1) + 1;
}

/**
 * An entity whose text is a "never" term is dropped. Each mention of another term becomes an entity.
 * Where two overlap the longer wins, and of equals the dictionary's.
 */
class Dictionary {
  readonly labels = new Set<string>();
  private readonly longest: number = 0;
  private readonly terms: Map<string, string | null>;
  /**
   * Flags, by the hash of each term and of each of its beginnings. They rule out nearly every stretch of a text
   * before a string is cut for it, and a false flag costs only a look-up.
   */
  private readonly flags = new Uint8Array(2 ** HASH_BITS);

  constructor(terms: Iterable<Term>) {
    this.terms = new Map(terms);
    for (const [term, label] of this.terms) {
      if (!term || !label) continue;
      this.labels.add(label);
      this.longest = Math.max(this.longest, term.length);
      for (let i = 0, hash = 0; i < term.length; i++) {
        hash = extended(hash, term.charCodeAt(i));
        this.flags[hash >>> (32 - HASH_BITS)] |= i + 1 < term.length ? GOES_ON : ENDS;
      }
    }
  }

  /** `entities` are the model's between `from` and `to`. */
  apply(whole: string, entities: Entity[], from = 0, to = whole.length): Entity[] {
    const cutsWord = (edge: number): boolean => edge > 0 && INSIDE_WORD.test(whole.slice(edge - 1, edge + 1));
    const mentions: Entity[] = [];
    for (let start = from; start < to; start++) {
      const last = Math.min(to, start + this.longest);
      for (let end = start + 1, hash = 0, flags = GOES_ON; flags & GOES_ON && end <= last; end++) {
        hash = extended(hash, whole.charCodeAt(end - 1));
        flags = this.flags[hash >>> (32 - HASH_BITS)];
        if (!(flags & ENDS)) continue;
        const text = whole.slice(start, end);
        const label = this.terms.get(text);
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
      /** After an edit, one report usually covers the whole text, which then need not be searched again. */
      let all: Entity[] | undefined;
      const report = (progress: TagProgress): void => {
        const to = /[^\r\n]/.test(text.slice(progress.done)) ? progress.done : text.length;
        const entities = dictionary.apply(text, progress.entities, from, to);
        if (!from && to === text.length) all = [...entities];
        onProgress?.({ ...progress, entities });
        from = to;
      };
      const tagged = await tagger.tag(text, { signal, onProgress: onProgress && report });
      return all ? { text, entities: all } : correct(tagged);
    },
    tagAll: async (texts, options) => (await tagger.tagAll(texts, options)).map(correct),
    tagStream: (texts, options) => tagStream(corrected, texts, options?.signal),
    setModel: (model) => tagger.setModel(model),
    dispose: () => tagger.dispose(),
  };
  return corrected;
}
