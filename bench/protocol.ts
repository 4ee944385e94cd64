// What the benchmark and its page say to each other.
import type { EngineInfo } from '../src/model/ops.ts';
import type { BackboneName } from '../src/tagger/catalogue.ts';

export const ENGINES = ['wasm', 'webgpu'] as const;
export type EngineName = (typeof ENGINES)[number];

export interface OurSetup {
  kind: 'ours';
  engine: EngineName;
  model: string;
  backbone?: BackboneName;
}

export interface PeerSetup {
  kind: 'peer';
  engine: EngineName;
  /** The URL of the library's own browser build. */
  library: string;
  /** The URL of the folder that holds `model`. */
  models: string;
  model: string;
  /** Which export of the model, with attention as one operator or as traced. */
  file: 'fused' | 'model';
  dtype: string;
  /** Where onnxruntime-web finds its WebAssembly. */
  wasmPaths: string | { mjs: string; wasm: string };
  batchSizes: number[];
}

export type Setup = OurSetup | PeerSetup;

/** The page's query string holds this, so that loading starts with no further word from outside. */
export interface Opening {
  setup: Setup;
  sentence: string;
}

export interface FirstResult {
  /** Since the navigation began. */
  firstResultMs: number;
  engine: EngineInfo;
}

export interface Workload {
  singles: string[];
  bulk: string[];
}

export interface Timings {
  sentenceMs: number[];
  /** For each way that the contender has of tagging many texts. */
  bulkMs: Record<string, number>;
}

declare global {
  interface Window {
    bench: {
      firstResult(): Promise<FirstResult>;
      time(workload: Workload): Promise<Timings>;
    };
  }
}
