import type { EngineInfo } from '../model/ops.ts';
import type { EngineChoice, LoadProgress, TagProgress, TaggerOptions } from '../tagger/types.ts';
import type { Document, Entity } from '../text/span.ts';

/** A model, in a form that can be sent to a worker. */
export type SentModel = string | Uint8Array;

export interface OpenRequest {
  models: SentModel[];
  backbone: TaggerOptions['backbone'];
  engine: EngineChoice | undefined;
  pageUrl: string;
  weightsUrl: string;
}

export interface TaggerState {
  labels: string[];
  engine: EngineInfo;
}

/** A request carries an id of the caller's choosing, by which it is cancelled and its progress is reported. */
export interface TaggerService {
  open(id: number, request: OpenRequest): Promise<TaggerState>;
  setModel(models: SentModel[]): Promise<TaggerState>;
  tag(id: number, text: string, reportProgress: boolean): Promise<TaggerState & { result: Document<Entity> }>;
  tagAll(id: number, texts: string[]): Promise<TaggerState & { result: Document<Entity>[] }>;
  cancel(id: number): void;
}

/** Sent on the same channel as the replies, so that progress never arrives after its result. */
export interface ProgressMessage {
  progressOf: number;
  progress: LoadProgress | TagProgress;
}
