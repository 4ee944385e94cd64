import * as v from 'valibot';
import { bertSlots, type BertSizes, type BertWeights } from './networks/bert.ts';
import { readModelFile, Width, writeModelFile } from './weights/model-file.ts';
import type { Tensor } from './weights/tensor.ts';
import { flattenTree, mapTree } from './weights/tree.ts';

/** A frozen BERT and its vocabulary. */
export interface Backbone {
  /** Changes with its training or its tokenizer, and not with its rounding. Heads name it. */
  id: string;
  sizes: BertSizes;
  vocabulary: string[];
  /** Characters that are read as another, such as traditional ones as their simplified forms. */
  variants?: Record<string, string>;
  /** The layers whose mean a new head reads. */
  featureLayers: number[];
  weights: BertWeights<Tensor>;
}

const Count = v.pipe(v.number(), v.integer(), v.minValue(1));

const Description = v.object({
  id: v.string(),
  sizes: v.object({ vocabulary: Count, width: Width, heads: Count, feedForward: Width, layers: Count }),
  vocabulary: v.array(v.string()),
  variants: v.optional(v.record(v.string(), v.string())),
  featureLayers: v.array(Count),
});

export function readBackbone(bytes: Uint8Array, source: string): Backbone {
  return readModelFile('backbone', bytes, source, Description, (description, read) => ({
    ...description,
    weights: mapTree(bertSlots(description.sizes), read),
  }));
}

export function writeBackbone({ weights, ...description }: Backbone): Uint8Array {
  return writeModelFile('backbone', description, flattenTree(weights));
}
