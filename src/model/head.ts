import * as v from 'valibot';
import { tagCount } from '../text/tags.ts';
import { SPECIAL_PIECES, Tokenizer } from '../text/tokenizer.ts';
import { ARCHITECTURES, designOf, needsBackbone, type Architecture } from './architectures.ts';
import type { Backbone } from './backbone.ts';
import { blstmAm, blstmAmSlots, type BlstmAmSizes, type BlstmAmWeights } from './networks/blstm-am.ts';
import { dfm, dfmSlots, type DfmSizes, type DfmWeights } from './networks/dfm.ts';
import { slot, type Slot } from './networks/shapes.ts';
import type { Ops } from './ops.ts';
import { readModelFile, unusable, Width, writeModelFile } from './weights/model-file.ts';
import { dequantize } from './weights/quantize.ts';
import type { FloatTensor } from './weights/tensor.ts';
import { flattenTree, mapTree } from './weights/tree.ts';

/** A head with no backbone has a vocabulary, as a backbone does. */
export interface HeadDescription extends Partial<Pick<Backbone, 'vocabulary' | 'variants'>> {
  architecture: Architecture;
  /** The id of the backbone that it was trained on, or '' for none. */
  backbone: string;
  /** It reads the mean of the backbone's hidden states after these layers. */
  layers: number[];
  labels: string[];
  sizes: DfmSizes | BlstmAmSizes;
}

export interface HeadWeights<T> {
  /** (vocabulary, features), in place of a backbone. */
  embedding?: T;
  network: DfmWeights<T> | BlstmAmWeights<T>;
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

const SHARED_SIZES = { features: Width, units: KernelWidth, scores: KernelWidth };

const Description = v.pipe(
  v.object({
    architecture: v.picklist(ARCHITECTURES),
    backbone: v.string(),
    layers: v.array(v.pipe(v.number(), v.integer(), v.minValue(0))),
    labels: v.pipe(v.array(v.string()), v.nonEmpty(), v.maxLength(MAX_LABELS)),
    sizes: v.union([
      v.object({ ...SHARED_SIZES, values: KernelWidth, filters: v.tuple([Width, Width, Width]) }),
      v.strictObject(SHARED_SIZES),
    ]),
    vocabulary: v.optional(v.array(v.string())),
    variants: v.optional(v.record(v.string(), v.string())),
  }),
  v.check(
    ({ architecture, backbone, layers, vocabulary }) =>
      needsBackbone(architecture)
        ? Boolean(backbone && layers.length && !vocabulary)
        : !backbone && SPECIAL_PIECES.every((piece) => vocabulary?.includes(piece)),
    'its backbone or vocabulary does not fit its architecture',
  ),
);

export function headSlots(description: HeadDescription): HeadWeights<Slot> {
  const { sizes, labels, vocabulary } = description;
  const tags = tagCount(labels.length);
  return {
    ...(vocabulary && { embedding: slot(vocabulary.length, sizes.features) }),
    network: networkSlots(description, tags),
    transitions: slot(tags, tags),
  };
}

function networkSlots({ architecture, sizes }: HeadDescription, tags: number): HeadWeights<Slot>['network'] {
  const design = designOf(architecture);
  if (design.network === 'blstm-am') return blstmAmSlots(sizes, tags, design);
  if ('filters' in sizes) return dfmSlots(sizes, tags, design);
  throw new Error('its sizes do not fit its architecture');
}

/** Each token's score for each tag, from a backbone's `features` or from the head's own embedding. */
export function tagScores<T>(ops: Ops<T>, { embedding, network }: HeadWeights<T>, features?: T): T {
  const x = embedding ? ops.embed(embedding, 'id') : (features as T);
  return 'directions' in network ? blstmAm(ops, network, x) : dfm(ops, network, x);
}

export function readHead(bytes: Uint8Array, source: string): Head {
  return readModelFile('head', bytes, source, Description, (description, read) => ({
    ...description,
    weights: mapTree(headSlots(description), (leaf, name) => dequantize(read(leaf, name))),
  }));
}

/** For a head with no backbone. */
export function tokenizerOf({ vocabulary = [], variants }: HeadDescription): Tokenizer {
  return new Tokenizer(vocabulary, variants);
}

/** Refuses a head that needs another backbone. */
export function requireFit(
  head: HeadDescription,
  source: string,
  { id, sizes }: Pick<Backbone, 'id' | 'sizes'>,
): void {
  if (head.backbone !== id) {
    throw unusable(
      'head',
      source,
      `it was trained on the backbone "${head.backbone}", and "${id}" is in use. Choose that backbone, or train the head again`,
    );
  }
  if (head.sizes.features !== sizes.width || Math.max(...head.layers) > sizes.layers)
    throw unusable('head', source, 'it reads features that its backbone does not have');
}

export function writeHead({ weights, ...description }: Head): Uint8Array {
  return writeModelFile('head', description, flattenTree(weights));
}
