import * as v from 'valibot';
import { tagCount } from '../text/tags.ts';
import type { Backbone } from './backbone.ts';
import { dfmSlots, type DfmSizes, type DfmWeights } from './networks/dfm.ts';
import { slot, type Slot } from './networks/shapes.ts';
import { readModelFile, Width, writeModelFile } from './weights/model-file.ts';
import { dequantize } from './weights/quantize.ts';
import type { FloatTensor } from './weights/tensor.ts';
import { flattenTree, mapTree } from './weights/tree.ts';

export interface HeadDescription {
  architecture: 'dfm';
  /** The id of the backbone that it was trained on. */
  backbone: string;
  /** It reads the mean of the hidden states after these layers. */
  layers: number[];
  labels: string[];
  sizes: DfmSizes;
}

export interface HeadWeights<T> {
  network: DfmWeights<T>;
  /** The CRF's, (previous tag, next tag). */
  transitions: T;
}

/** The network and the CRF for one set of labels. */
export interface Head extends HeadDescription {
  weights: HeadWeights<FloatTensor>;
}

/** The CRF's cost grows with the square of this. */
export const MAX_LABELS = 200;

/** The most that the kernels' working areas hold. */
const KernelWidth = v.pipe(Width, v.maxValue(256));

const Description = v.object({
  architecture: v.literal('dfm'),
  backbone: v.string(),
  layers: v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(0))), v.nonEmpty()),
  labels: v.pipe(v.array(v.string()), v.nonEmpty(), v.maxLength(MAX_LABELS)),
  sizes: v.object({
    features: Width,
    units: KernelWidth,
    scores: KernelWidth,
    values: KernelWidth,
    filters: v.tuple([Width, Width, Width]),
  }),
});

export function headSlots({ sizes, labels }: HeadDescription): HeadWeights<Slot> {
  const tags = tagCount(labels.length);
  return { network: dfmSlots(sizes, tags), transitions: slot(tags, tags) };
}

/** Refuses a head that was not made for `backbone`, if one is given. */
export function readHead(bytes: Uint8Array, source: string, backbone?: Pick<Backbone, 'id' | 'sizes'>): Head {
  return readModelFile('head', bytes, source, Description, (description, read) => {
    if (backbone && description.backbone !== backbone.id) {
      throw new Error(
        `it was trained on the backbone "${description.backbone}", and "${backbone.id}" is in use. Choose that backbone, or train the head again`,
      );
    }
    if (
      backbone &&
      (description.sizes.features !== backbone.sizes.width ||
        Math.max(...description.layers) > backbone.sizes.layers)
    ) {
      throw new Error('it reads features that its backbone does not have');
    }
    return {
      ...description,
      weights: mapTree(headSlots(description), (leaf, name) => dequantize(read(leaf, name))),
    };
  });
}

export function writeHead({ weights, ...description }: Head): Uint8Array {
  return writeModelFile('head', description, flattenTree(weights));
}
