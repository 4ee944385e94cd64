import { tokenizerOf, type Head } from '../model/head.ts';
import { packBatch } from '../model/ops.ts';
import type { LoadedBackbone } from '../tagger/local-tagger.ts';
import type { Span } from '../text/span.ts';
import { pathOf } from '../text/tags.ts';
import type { Tokenizer } from '../text/tokenizer.ts';
import { batchesOf } from './batches.ts';
import type { Labelled } from './dataset.ts';
import { examplesOf, type Example } from './examples.ts';
import { chunkOfIds, storeFeatures, type Chunk, type FeatureSource, type FeatureStore } from './features.ts';
import type { Learner, Prediction } from './learner.ts';

const PREDICTED_AT_ONCE = 32;

/** Sentences in the form that a head reads, for one with the given labels. */
export class SentenceSet {
  readonly chunks: Chunk[] = [];
  /** The index of each example's sentence. A very long one has several examples. */
  readonly owners = new Map<Example, number>();

  constructor(
    readonly sentences: Labelled[],
    private readonly labels: string[],
    tokenizer: Tokenizer,
  ) {
    sentences.forEach((sentence, i) => {
      const unknown = labels.flatMap((label, index) => (sentence.complete.includes(label) ? [] : [index]));
      for (const example of examplesOf(sentence, tokenizer, labels))
        this.owners.set({ ...example, unknown }, i);
    });
  }

  /** Each sentence's entities. */
  async predict(learner: Learner): Promise<Span[][]> {
    const found = this.sentences.map((): Span[] => []);
    for await (const [example, { spans }] of this.predictions(learner, this.chunks)) {
      const { tokens } = example;
      for (const { from, to, label } of spans) {
        const span = { start: tokens[from].start, end: tokens[to - 1].end, label: this.labels[label] };
        found[this.owners.get(example) as number].push(span);
      }
    }
    return found;
  }

  /**
   * Where a sentence does not mark one of `teacher`'s labels, adds what the teacher finds of it. Otherwise nothing
   * would keep that label alive. The teacher's labels are the first of ours.
   *
   * With `anchored`, each token that the teacher has right also keeps its scores as a target. A few sentences' tags
   * alone let a head drift on all other text.
   */
  async holdTo(teacher: Learner, teacherLabels: string[], anchored: boolean): Promise<void> {
    const isTaught = (label: number): boolean => label < teacherLabels.length;
    const wanting = this.chunks.filter(
      ({ examples }) => anchored || examples.some(({ unknown }) => unknown?.some(isTaught)),
    );
    for await (const [example, prediction] of this.predictions(teacher, wanting)) {
      const { spans: marks, unknown = [] } = example;
      const added = prediction.spans.filter(
        ({ from, to, label }) =>
          unknown.includes(label) && marks.every((mark) => mark.to <= from || to <= mark.from),
      );
      example.spans = [...marks, ...added].sort((a, b) => a.from - b.from);
      example.unknown = unknown.filter((label) => !isTaught(label));
      if (anchored) example.anchor = scoresWhereRight(prediction, example);
    }
  }

  private async *predictions(learner: Learner, chunks: Chunk[]): AsyncGenerator<[Example, Prediction]> {
    for (const chunk of chunks) {
      let next = 0;
      for await (const examples of batchesOf([chunk], PREDICTED_AT_ONCE)) {
        for (const prediction of await learner.predict(examples)) yield [chunk.examples[next++], prediction];
      }
    }
  }
}

function scoresWhereRight({ spans, scores }: Prediction, { spans: wanted, tokens }: Example): Float32Array {
  const tags = scores.length / tokens.length;
  const [found, right] = [spans, wanted].map((list) => pathOf(list, tokens.length));
  return scores.map((score, at) => {
    const token = Math.floor(at / tags);
    return found[token] === right[token] ? score : -Infinity;
  });
}

/** For a head with no backbone. */
export function idSet(sentences: Labelled[], head: Head): SentenceSet {
  const tokenizer = tokenizerOf(head);
  const set = new SentenceSet(sentences, head.labels, tokenizer);
  set.chunks.push(chunkOfIds([...set.owners.keys()], tokenizer));
  return set;
}

/** Has the backbone read each list of sentences. Progress counts examples. */
export async function featureSets(
  lists: Labelled[][],
  { labels, layers }: Head,
  backbone: LoadedBackbone,
  store: FeatureStore,
  onChunk: (done: number, total: number) => Promise<void>,
): Promise<SentenceSet[]> {
  const { id, sizes, tokenizer, runner } = backbone;
  const readers = [{ layers }];
  const source: FeatureSource = {
    id: `${id}-${layers.join('+')}`,
    width: sizes.width,
    tokenizer,
    batchTokens: runner.batchTokens,
    compute: async (sequences) => (await runner.run(readers, packBatch(sequences)))[0],
  };
  const sets = lists.map((sentences) => new SentenceSet(sentences, labels, tokenizer));
  const total = sets.reduce((sum, { owners }) => sum + owners.size, 0);
  let done = 0;
  await onChunk(done, total);
  for (const set of sets) {
    for await (const chunk of storeFeatures([...set.owners.keys()], source, store)) {
      set.chunks.push(chunk);
      await onChunk((done += chunk.examples.length), total);
    }
  }
  return sets;
}
