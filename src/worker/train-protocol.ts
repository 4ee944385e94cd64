import type { Architecture } from '../model/architectures.ts';
import type { BackboneName } from '../tagger/catalogue.ts';
import type { EngineChoice } from '../tagger/types.ts';
import type { Comparison } from '../train/comparison.ts';
import type { Labelled } from '../train/dataset.ts';
import type { TrainSettings } from '../train/settings.ts';
import type { TrainProgress } from '../train/trainer.ts';
import type { Locations } from './protocol.ts';

export interface TrainRequest {
  train: Labelled[];
  dev?: Labelled[];
  /** A built-in head's name, or a head file. */
  from?: string | Uint8Array;
  /** Of a new head. `dfm` by default. */
  architecture?: Architecture;
  settings: Partial<TrainSettings>;
  backbone: BackboneName;
  engine: EngineChoice;
}

export interface HeadFile {
  bytes: Uint8Array;
  labels: string[];
  /** Its id, or '' for a head that needs none. */
  backbone: string;
}

export type TrainReport =
  Exclude<TrainProgress, { stage: 'epoch' }> | { stage: 'epoch'; f1?: number; best?: HeadFile };

export interface TrainOutcome {
  head: HeadFile;
  comparison?: Comparison;
}

export interface TrainService {
  train(id: number, request: TrainRequest, locations: Locations): Promise<TrainOutcome>;
  stop(): void;
}
