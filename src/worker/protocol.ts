import type { KernelBuild } from '../model/engines/wasm/host.ts';
import type { EngineInfo } from '../model/ops.ts';
import type { Pin } from '../tagger/pin.ts';
import type { EngineChoice, TaggerOptions } from '../tagger/types.ts';
import type { Document, Entity } from '../text/span.ts';

export interface WeightFile extends Pin {
  /** With its hash. */
  name: string;
  url: string;
}

/** The built-in weights of one app, by their plain names. */
export interface WeightSet {
  folder: string;
  files: Record<string, WeightFile>;
}

/** The absolute addresses of all that a worker may load. */
export interface Locations {
  /** What a relative URL of the caller's starts from; the worker's own address would surprise them. */
  page: string;
  kernels: Record<KernelBuild, string>;
  thread: string;
  weights: WeightSet;
}

/** A model, in a form that can be sent to a worker. */
export type SentModel = string | Uint8Array;

export interface OpenRequest {
  models: SentModel[];
  backbone: TaggerOptions['backbone'];
  engine: EngineChoice | undefined;
  locations: Locations;
}

export interface TaggerState {
  labels: string[];
  engine: EngineInfo;
}

/** A request carries an id of the caller's choosing, by which it is cancelled and its progress is reported. */
export interface TaggerService {
  /** `inflater` leads to an `Inflater` that lives until the answer. */
  open(id: number, request: OpenRequest, inflater: MessagePort): Promise<TaggerState>;
  setModel(models: SentModel[]): Promise<TaggerState>;
  tag(id: number, text: string, reportProgress: boolean): Promise<TaggerState & { result: Document<Entity> }>;
  tagAll(id: number, texts: string[]): Promise<TaggerState & { result: Document<Entity>[] }>;
  cancel(id: number): void;
}

export interface BaseService {
  /** `source` is a hub's address, or the converted file. */
  add(id: number, source: string | File, weights: WeightSet): Promise<void>;
}

/** Names the Web Lock that a worker holds for as long as it lives. */
export interface LifeMessage {
  holdsLock: string;
}

/** Sent on the same channel as the replies, so that progress never arrives after its result. */
export interface ProgressMessage<Progress> {
  progressOf: number;
  progress: Progress;
}
