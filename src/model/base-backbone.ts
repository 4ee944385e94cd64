// How bert-base-chinese becomes a backbone.
import type { Backbone } from './backbone.ts';
import { convertCheckpoint } from './checkpoint.ts';
import { dequantize } from './weights/quantize.ts';
import { readSafetensors } from './weights/safetensors.ts';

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
