import { LRUCache } from 'lru-cache';
import { packBatch, type Batch } from '../model/ops.ts';
import { sentencesOf } from '../text/sentences.ts';
import type { Document, Entity } from '../text/span.ts';
import type { Token, Tokenizer } from '../text/tokenizer.ts';
import { keptRows, sequenceLength, windowsOf, type Window } from '../text/windows.ts';
import {
  decode,
  mergeHeads,
  possibleSpans,
  type Decoded,
  type Decoder,
  type ScoredSpan,
  type Thresholds,
} from './decode.ts';
import type { TagOptions } from './types.ts';

/** The networks, as the pipeline sees them. */
export interface Scorer {
  readonly batchTokens: number;
  /** Whether it works while this thread does, as a GPU can. */
  readonly concurrent: boolean;
  /** For each head, (tokens, tags). */
  score(batch: Batch): Promise<Float32Array[]>;
}

/** One distinct sentence. It is filled in when its last window has been scored. */
interface Analysis extends Decoded {
  text: string;
}

interface WindowTask {
  analysis: Analysis;
  tokens: Token[];
  /** The whole sentence's, for each head. */
  scores: Float32Array[];
  window: Window;
}

/** A batch's windows, and the sentences that are finished once it is. */
interface Round {
  tasks: WindowTask[];
  finished: { document: Document<Entity>; start: number; analysis: Analysis }[];
}

/** Enough for two million characters in sentences of 16 or more. */
const CACHE_SIZE = 4_000_000;

/** Texts to entities: sentences, tokens, windows, batches, scores, spans. */
export class Pipeline {
  private readonly remembered = new LRUCache<string, Analysis>({
    maxSize: CACHE_SIZE,
    // The constant stands for an entry's own weight.
    sizeCalculation: ({ text }) => text.length + 16,
  });

  constructor(
    private readonly tokenizer: Tokenizer,
    private readonly scorer: Scorer,
    private readonly decoders: Decoder[],
    /** One for each decoder. With them, the entities are every head's `possibleSpans`, and may overlap. */
    private readonly thresholds?: Thresholds[],
  ) {}

  get labels(): string[] {
    return [...new Set(this.decoders.flatMap(({ labels }) => labels))];
  }

  async tagAll(texts: string[], { signal, onProgress }: TagOptions = {}): Promise<Document<Entity>[]> {
    const documents = texts.map((text): Document<Entity> => ({ text, entities: [] }));
    const pending = new Map<string, Analysis>();
    const finish = async (round: Round, scoring: Promise<Float32Array[]> | undefined): Promise<void> => {
      if (scoring) this.absorb(round.tasks, await scoring, pending);
      signal?.throwIfAborted();
      const entities = round.finished.flatMap(({ document, start, analysis }) =>
        analysis.spans.map((span) => addEntity(document, span, start)),
      );
      const sentences = round.finished.map(({ start, analysis: { text, score } }) => ({
        start,
        end: start + text.length,
        score,
      }));
      const last = sentences.at(-1);
      if (last) onProgress?.({ done: last.end, entities, sentences });
      signal?.throwIfAborted();
    };

    signal?.throwIfAborted();
    const sent: Parameters<typeof finish>[] = [];
    for (const round of this.rounds(documents, pending)) {
      const scoring = round.tasks.length ? this.score(round.tasks) : undefined;
      // If the call ends early nobody awaits this batch, and its failure must not count as unhandled.
      scoring?.catch(() => undefined);
      sent.push([round, scoring]);
      // A GPU keeps one batch in hand while this thread decodes. On the CPU that would only delay a cancel.
      for (const earlier of sent.splice(0, sent.length - Number(this.scorer.concurrent)))
        await finish(...earlier);
    }
    for (const last of sent) await finish(...last);
    return documents;
  }

  private *rounds(documents: Document<Entity>[], pending: Map<string, Analysis>): Generator<Round> {
    let round: Round = { tasks: [], finished: [] };
    let size = 0;
    for (const document of documents) {
      for (const { text, start } of sentencesOf(document.text)) {
        let analysis = this.remembered.get(text) ?? pending.get(text);
        if (!analysis) {
          // A copy, because a slice would keep the whole document alive in the cache.
          analysis = { text: structuredClone(text), spans: [], score: 1 };
          for (const task of this.tasksOf(analysis)) {
            pending.set(analysis.text, analysis);
            const length = sequenceLength(task.window);
            if (size && size + length > this.scorer.batchTokens) {
              yield round;
              [round, size] = [{ tasks: [], finished: [] }, 0];
            }
            round.tasks.push(task);
            size += length;
          }
        }
        round.finished.push({ document, start, analysis });
      }
    }
    yield round;
  }

  private tasksOf(analysis: Analysis): WindowTask[] {
    const tokens = this.tokenizer.tokenize(analysis.text);
    const scores = this.decoders.map(({ crf }) => new Float32Array(tokens.length * crf.tags));
    return windowsOf(tokens.length).map((window) => ({ analysis, tokens, scores, window }));
  }

  private score(tasks: WindowTask[]): Promise<Float32Array[]> {
    const sequences = tasks.map(({ tokens, window }) =>
      this.tokenizer.frame(tokens.slice(window.from, window.to)),
    );
    return this.scorer.score(packBatch(sequences));
  }

  /** Copies each window's kept scores into its sentence's, and decodes the sentences that are then whole. */
  private absorb(tasks: WindowTask[], outputs: Float32Array[], pending: Map<string, Analysis>): void {
    let row = 0;
    for (const { analysis, tokens, scores, window } of tasks) {
      const [start, end] = keptRows(window, row);
      row += sequenceLength(window);
      this.decoders.forEach(({ crf: { tags } }, head) => {
        scores[head].set(outputs[head].subarray(start * tags, end * tags), window.keepFrom * tags);
      });
      if (window.to < tokens.length) continue;
      Object.assign(analysis, this.decode(scores, tokens, analysis.text.length));
      this.remembered.set(analysis.text, analysis);
      pending.delete(analysis.text);
    }
  }

  private decode(scores: Float32Array[], tokens: Token[], length: number): Partial<Decoded> {
    const { decoders, thresholds } = this;
    if (thresholds)
      return {
        spans: decoders.flatMap((decoder, i) => possibleSpans(decoder, scores[i], tokens, thresholds[i])),
      };
    return mergeHeads(
      decoders.map((decoder, i) => decode(decoder, scores[i], tokens)),
      length,
    );
  }
}

function addEntity(document: Document<Entity>, span: ScoredSpan, offset: number): Entity {
  const [start, end] = [offset + span.start, offset + span.end];
  const entity = { start, end, label: span.label, text: document.text.slice(start, end), score: span.score };
  document.entities.push(entity);
  return entity;
}
