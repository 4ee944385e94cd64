// Where bert-base-chinese comes from, and how it becomes a backbone.
import type { Backbone } from './backbone.ts';
import { convertCheckpoint } from './checkpoint.ts';
import { dequantize } from './weights/quantize.ts';
import { readSafetensors } from './weights/safetensors.ts';

export interface PinnedFile {
  /** Its path under the hub's origin. */
  path: string;
  bytes: number;
  sha256: string;
}

const REVISION = 'google-bert/bert-base-chinese/resolve/8f23c25b06e129b6c986331a13d8d025a92cf0ea';

export const BASE_CHECKPOINT: PinnedFile = {
  path: `${REVISION}/model.safetensors`,
  bytes: 411_553_788,
  sha256: '3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3',
};

export const BASE_VOCABULARY: PinnedFile = {
  path: `${REVISION}/vocab.txt`,
  bytes: 109_540,
  sha256: '45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c',
};

export const BASE_ID = 'base-1';

const SIZES = { vocabulary: 21128, width: 768, heads: 12, feedForward: 3072, layers: 12 };

export function convertBase(checkpoint: Uint8Array, vocabularyFile: Uint8Array): Backbone {
  const file = readSafetensors(checkpoint);
  return {
    id: BASE_ID,
    sizes: SIZES,
    vocabulary: new TextDecoder().decode(vocabularyFile).split('\n').slice(0, SIZES.vocabulary),
    // The last three layers serve BERT's own training task, and tag names worse.
    featureLayers: [7, 8, 9],
    weights: convertCheckpoint((name) => dequantize(file.tensor(name)), SIZES.layers),
  };
}
