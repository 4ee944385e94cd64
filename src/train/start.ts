// The weights that training starts from.
import { designOf, needsBackbone, type Architecture } from '../model/architectures.ts';
import {
  headSlots,
  MAX_LABELS,
  readHead,
  requireFit,
  type Head,
  type HeadDescription,
} from '../model/head.ts';
import { BLSTM_AM_SIZES } from '../model/networks/blstm-am.ts';
import { DFM_SIZES } from '../model/networks/dfm.ts';
import type { Slot } from '../model/networks/shapes.ts';
import { sizeOf, type FloatTensor } from '../model/weights/tensor.ts';
import { flattenTree, mapTree } from '../model/weights/tree.ts';
import type { HeadFile, LoadedBackbone } from '../tagger/local-tagger.ts';
import type { Dataset } from './dataset.ts';
import type { Random } from './random.ts';
import { vocabularyOf } from './vocabulary.ts';

const EMBEDDING_WIDTH = 128;

export interface StartOptions {
  /** A head to go on from. It keeps its architecture, vocabulary and labels, and gains the data's labels. */
  from?: Head;
  /** Of a new head. `dfm` by default. */
  architecture?: Architecture;
  /** For a new head with no backbone: characters to read as others. */
  variants?: Record<string, string>;
}

/** Reads the head to go on from, if any, and loads the backbone only if training will need it. */
export async function loadStart(
  file: HeadFile | undefined,
  architecture: Architecture | undefined,
  loadBackbone: () => Promise<LoadedBackbone>,
): Promise<{ from?: Head; backbone?: LoadedBackbone }> {
  const from = file && readHead(file.bytes, file.source);
  const kept = from?.architecture;
  if (file && architecture && kept !== architecture)
    throw new Error(
      `${file.source} is a ${kept} head, and cannot become a ${architecture}. Leave out one of the two.`,
    );
  const backbone = needsBackbone(kept ?? architecture ?? 'dfm') ? await loadBackbone() : undefined;
  if (from && backbone) requireFit(from, file.source, backbone);
  return { from, backbone };
}

/** A head for the data's labels: a new one, or `from` with those that it lacks. */
export function startingHead(
  { labels, train }: Dataset,
  backbone: LoadedBackbone | undefined,
  { from, architecture = 'dfm', variants }: StartOptions,
  random: Random,
): Head {
  if (needsBackbone(from?.architecture ?? architecture) !== Boolean(backbone))
    throw new Error(
      `A ${from?.architecture ?? architecture} head is trained ${backbone ? 'without' : 'with'} a backbone.`,
    );
  const all = [...new Set([...(from?.labels ?? []), ...labels])];
  if (!all.length)
    throw new Error('The training data has no entities outside the dev set, so there is nothing to learn.');
  if (all.length > MAX_LABELS)
    throw new Error(`The head would have ${all.length} labels, and can hold at most ${MAX_LABELS}.`);
  if (from) return withLabels(from, all, random);

  const input = backbone
    ? { backbone: backbone.id, layers: backbone.featureLayers }
    : {
        backbone: '',
        layers: [],
        ...vocabularyOf(
          train.map(({ text }) => text),
          variants,
        ),
      };
  const features = backbone?.sizes.width ?? EMBEDDING_WIDTH;
  const sizes = { features, ...(designOf(architecture).network === 'dfm' ? DFM_SIZES : BLSTM_AM_SIZES) };
  return newHead({ architecture, ...input, labels: all, sizes }, random);
}

function newHead(description: HeadDescription, random: Random): Head {
  const weights = mapTree(headSlots(description), (slot, name) => {
    const tensor = initialise(slot, name, random);
    // Open forget gates let an LSTM that learns from nothing carry its cells from the first step.
    if (!description.backbone && name.endsWith('lstm.input.bias')) {
      const { units } = description.sizes;
      for (let gate = units; gate < tensor.values.length; gate += 4 * units)
        tensor.values.fill(1, gate, gate + units);
    }
    return tensor;
  });
  return { ...description, weights };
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

/** Uniform within ±1/√inputs. An embedding is within ±1, and biases, peepholes and transitions are zero. */
function initialise({ shape }: Slot, name: string, random: Random): FloatTensor {
  const inputs = name === 'embedding' ? 1 : shape[shape.length - 1];
  const limit = /(bias|peepholes|transitions)$/.test(name) ? 0 : 1 / Math.sqrt(inputs);
  return { shape, values: new Float32Array(sizeOf(shape)).map(() => limit * (2 * random.next() - 1)) };
}
