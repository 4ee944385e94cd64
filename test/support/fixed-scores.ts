// The real pipeline around a scorer that reads a gazetteer, for tests where a model's opinion is not the point.
import { Crf } from '../../src/model/networks/crf.ts';
import { MAX_SEQUENCE, type Batch } from '../../src/model/ops.ts';
import { Pipeline } from '../../src/tagger/pipeline.ts';
import { fold } from '../../src/text/fold.ts';
import { pathOf, tagCount, type TokenSpan } from '../../src/text/tags.ts';
import { Tokenizer } from '../../src/text/tokenizer.ts';

export const LABELS = ['PER', 'LOC', 'ORG'];
export const TAGS = tagCount(LABELS.length);

const LATIN = [...'abcdefghijklmnopqrstuvwxyz0123456789'];

/** Knows the Latin letters, and the characters of `known` up to U+FFFF. */
export function tokenizerFor(known: string): Tokenizer {
  const characters = Array.from(known, fold).filter((character) => character.length === 1);
  const pieces = [...LATIN, ...LATIN.map((letter) => `##${letter}`), ...characters];
  return new Tokenizer([...new Set(['[UNK]', '[CLS]', '[SEP]', '[unused1]', ...pieces])]);
}

export function pipelineWith(
  tokenizer: Tokenizer,
  scoreBatch: (batch: Batch) => Float32Array,
  { batchTokens = 256, concurrent = true } = {},
) {
  const batches: Batch[] = [];
  const score = (batch: Batch) => {
    batches.push(batch);
    const lengths = Array.from(batch.starts.subarray(1), (end, i) => end - batch.starts[i]);
    if (!lengths.length || lengths.some((length) => length < 3 || length > MAX_SEQUENCE)) {
      throw new Error(`An engine was asked for sequences of [${lengths.join()}] tokens.`);
    }
    return Promise.resolve([scoreBatch(batch)]);
  };
  const crf = new Crf(new Float32Array(TAGS * TAGS), TAGS);
  return {
    pipeline: new Pipeline(tokenizer, { batchTokens, concurrent, score }, [{ crf, labels: LABELS }]),
    batches,
  };
}

/** Like a model, it sees only token ids, and only a name that lies whole in one window. The longest name wins. */
export function gazetteerPipeline(
  names: Record<string, string>,
  scorer?: { batchTokens?: number; concurrent?: boolean },
) {
  const tokenizer = tokenizerFor(Object.keys(names).join(''));
  const patterns = Object.entries(names)
    .map(([name, label]) => ({
      ids: tokenizer.tokenize(name).map(({ id }) => id),
      label: LABELS.indexOf(label),
    }))
    .sort((a, b) => b.ids.length - a.ids.length);
  const scoreBatch = ({ ids }: Batch) => {
    const spans: TokenSpan[] = [];
    for (let from = 0; from < ids.length; from++) {
      const match = patterns.find((pattern) => pattern.ids.every((id, i) => ids[from + i] === id));
      if (!match) continue;
      spans.push({ from, to: from + match.ids.length, label: match.label });
      from += match.ids.length - 1;
    }
    const scores = new Float32Array(ids.length * TAGS);
    pathOf(spans, ids.length).forEach((tag, i) => (scores[i * TAGS + tag] = 10));
    return scores;
  };
  return pipelineWith(tokenizer, scoreBatch, scorer);
}
