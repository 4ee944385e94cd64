// The weights that training starts from.
import { headSlots, MAX_LABELS, type Head, type HeadDescription } from '../model/head.ts';
import { DFM_SIZES } from '../model/networks/dfm.ts';
import type { Slot } from '../model/networks/shapes.ts';
import { sizeOf, type FloatTensor } from '../model/weights/tensor.ts';
import { flattenTree, mapTree } from '../model/weights/tree.ts';
import type { LoadedBackbone } from '../tagger/local-tagger.ts';
import type { Random } from './random.ts';

/** A head for `labels`: a new one, or `from` with those that it lacks. */
export function startingHead(
  from: Head | undefined,
  backbone: LoadedBackbone,
  labels: string[],
  random: Random,
): Head {
  const all = [...new Set([...(from?.labels ?? []), ...labels])];
  if (!all.length)
    throw new Error('The training data has no entities outside the dev set, so there is nothing to learn.');
  if (all.length > MAX_LABELS)
    throw new Error(`The head would have ${all.length} labels, and can hold at most ${MAX_LABELS}.`);
  return from ? withLabels(from, all, random) : newHead(backbone, all, random);
}

function newHead({ id, featureLayers, sizes }: LoadedBackbone, labels: string[], random: Random): Head {
  const description: HeadDescription = {
    architecture: 'dfm',
    backbone: id,
    layers: featureLayers,
    labels,
    sizes: { features: sizes.width, ...DFM_SIZES },
  };
  return {
    ...description,
    weights: mapTree(headSlots(description), (slot, name) => initialise(slot, name, random)),
  };
}

/** The new labels come last, so the old tags keep their rows and columns. */
function withLabels(head: Head, labels: string[], random: Random): Head {
  const description = { ...head, labels };
  const old = flattenTree(head.weights);
  const weights = mapTree(headSlots(description), (slot, name) => {
    const grown = initialise(slot, name, random);
    const { shape, values } = old.get(name) as FloatTensor;
    const [columns, grownColumns] = [shape, slot.shape].map((sizes) => sizes[sizes.length - 1]);
    for (let row = 0; row * columns < values.length; row++)
      grown.values.set(values.subarray(row * columns, (row + 1) * columns), row * grownColumns);
    return grown;
  });
  return { ...description, weights };
}

/** Uniform within ±1/√inputs, with biases and transitions at zero. */
function initialise({ shape }: Slot, name: string, random: Random): FloatTensor {
  const limit = name.endsWith('bias') || name === 'transitions' ? 0 : 1 / Math.sqrt(shape[shape.length - 1]);
  return { shape, values: new Float32Array(sizeOf(shape)).map(() => limit * (2 * random.next() - 1)) };
}
