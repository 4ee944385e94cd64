import type { EngineInfo } from '../model/ops.ts';
import type { Document, Entity, Term } from '../text/span.ts';
import type { BackboneName, ENGINE_CHOICES } from './catalogue.ts';

/** A built-in model's name (`general`, `resume`, `msra`, `lite`), a head file's URL (or path, in Node), or its bytes. */
export type ModelSource = string | URL | Uint8Array;

export type EngineChoice = (typeof ENGINE_CHOICES)[number];

export interface LoadProgress {
  /** Bytes of weights so far. */
  loaded: number;
  total: number;
}

export interface TaggerOptions {
  /** Several models share one pass of the backbone; where their spans overlap, the likelier wins. Default `general`. */
  model?: ModelSource | ModelSource[];
  /** `compact`, the default, comes with the package. `base` is five times the size, and is fetched apart. `lite` loads neither. */
  backbone?: BackboneName;
  /** `auto`, the default, takes WebGPU on a working hardware adapter and WebAssembly otherwise. */
  engine?: EngineChoice;
  /** Terms that always get a label, or with `null` are never an entity. Where spans overlap, the longer wins. */
  dictionary?: Iterable<Term>;
  /** In a browser, the folder that serves the built-in weights. By default they are found from the library's own address. */
  weightsUrl?: string | URL;
  onProgress?: (progress: LoadProgress) => void;
  /** Cancels loading. */
  signal?: AbortSignal;
}

export type LoadOptions = Pick<TaggerOptions, 'onProgress' | 'signal'>;

export type Texts = Iterable<string> | AsyncIterable<string>;

export interface ScoredSentence {
  start: number;
  end: number;
  /** The model's probability that it has no wrong entity and no missed one. */
  score: number;
}

export interface TagProgress {
  /** The text is finished up to this offset. */
  done: number;
  /** The entities found since the last report. */
  entities: Entity[];
  /** The sentences finished since the last report. */
  sentences: ScoredSentence[];
}

export interface TagOptions {
  onProgress?: (progress: TagProgress) => void;
  signal?: AbortSignal;
}

export interface Tagger {
  /** The labels that the current models can give. */
  readonly labels: string[];
  /** What is running the model. It changes if the GPU fails and WebAssembly takes over. */
  readonly engine: EngineInfo;
  /** Tags a text of any length. Recent sentences are remembered, so tagging again after an edit is quick. */
  tag(text: string, options?: TagOptions): Promise<Document<Entity>>;
  /** Tags many texts in shared batches, which is faster than one by one. */
  tagAll(texts: string[], options?: Pick<TagOptions, 'signal'>): Promise<Document<Entity>[]>;
  /** Tags texts as they come, in order and in constant memory. Those that are already there share batches. */
  tagStream(texts: Texts, options?: Pick<TagOptions, 'signal'>): AsyncGenerator<Document<Entity>>;
  /** Changes the models for later calls, and keeps the backbone loaded. The first that needs one loads it. */
  setModel(model: ModelSource | ModelSource[]): Promise<void>;
  dispose(): void;
}
