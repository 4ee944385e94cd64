import type { EngineHost } from '../model/engines/select.ts';
import { StateLayout, type Inputs, type Model } from '../model/engines/training.ts';
import { tagScores, type Head, type HeadWeights } from '../model/head.ts';
import { Crf } from '../model/networks/crf.ts';
import { packBatch, type EngineInfo } from '../model/ops.ts';
import { flattenTree, mapTree } from '../model/weights/tree.ts';
import { spansOf, tagCount, type TokenSpan } from '../text/tags.ts';
import { crfLoss, scoresOf, tokenRows } from './crf-loss.ts';
import { sequenceLengths, type FeaturedExample, type LoadedExample } from './features.ts';
import { adamStep } from './optimizer.ts';
import type { Random } from './random.ts';
import { RecoveringEngine } from './recovering-engine.ts';
import type { TrainSettings } from './settings.ts';

export interface Prediction {
  spans: TokenSpan[];
  /** (tokens, tags) */
  scores: Float32Array;
}

/** A head in training: it takes a step on a batch, and predicts with its averaged weights. Calls must not overlap. */
export interface Learner {
  /** What it computes on now, which is WebAssembly once a GPU has failed. */
  readonly engine: EngineInfo;
  /** Returns the batch's mean loss. */
  step(examples: LoadedExample[], learningRate: number): Promise<number>;
  predict(examples: LoadedExample[]): Promise<Prediction[]>;
  snapshot(): Promise<Head>;
  dispose(): void;
}

export async function startLearner(
  host: EngineHost,
  engineName: EngineInfo['name'],
  start: Head,
  settings: Pick<TrainSettings, 'dropout' | 'weightDecay'>,
  random: Random,
): Promise<Learner> {
  const model = modelOf(start, settings.dropout);
  const layout = new StateLayout(model.shapes);
  const state = layout.initial(Array.from(flattenTree(start.weights).values(), ({ values }) => values));
  const recovering = await RecoveringEngine.start(host, engineName, model, state);
  let steps = 0;

  return {
    get engine() {
      return recovering.info;
    },

    step(examples, learningRate) {
      const seed = random.below(2 ** 31);
      const adam = adamStep(++steps, learningRate, settings.weightDecay);
      return recovering.step(async (engine) => {
        const [emissions, transitions] = await engine.forward(inputsOf(examples), seed);
        const { loss, gradients } = crfLoss(emissions, transitions, examples);
        const norm = await engine.update(gradients, adam);
        if (!Number.isFinite(norm)) throw new Error('Training diverged. Lower the learning rate.');
        return loss;
      });
    },

    async predict(examples) {
      const [emissions, transitions] = await recovering.run((engine) => engine.predict(inputsOf(examples)));
      const crf = new Crf(transitions, tagCount(start.labels.length));
      return tokenRows(examples).map((rows, i) => {
        const scores = scoresOf(examples[i], rows, emissions, crf.tags);
        return { spans: spansOf(crf.bestPath(scores)), scores };
      });
    },

    async snapshot() {
      const averages = layout.views(await recovering.readState(), 'averages');
      const tensors = averages.map((values, i) => ({ shape: model.shapes[i], values: values.slice() }));
      return { ...start, weights: asTree(start, tensors) };
    },

    dispose: () => recovering.dispose(),
  };
}

/** The CRF runs on the host, so its transitions are an output beside the emissions. */
function modelOf(head: Head, dropout: number): Model {
  return {
    shapes: Array.from(flattenTree(head.weights).values(), ({ shape }) => shape),
    featureWidth: head.backbone ? head.sizes.features : undefined,
    dropout,
    network(ops, weights, features) {
      const tree = asTree(head, weights);
      return [tagScores(ops, tree, features), tree.transitions];
    },
  };
}

function asTree<Leaf>({ weights }: Head, leaves: Leaf[]): HeadWeights<Leaf> {
  let next = 0;
  return mapTree(weights, () => leaves[next++]);
}

function inputsOf(examples: LoadedExample[]): Inputs {
  if (examples.every((example) => 'features' in example)) return stackFeatures(examples);
  return {
    batch: packBatch(examples.flatMap((example) => ('sequences' in example ? example.sequences : []))),
  };
}

/** The examples' stacked features are an embedding table in which each token's id is its own row. */
function stackFeatures(examples: FeaturedExample[]): Inputs {
  let rows = 0;
  const batch = packBatch(
    examples.flatMap(sequenceLengths).map((length) => Array.from({ length }, () => rows++)),
  );
  const width = examples[0].features.shape[1];
  const [values, scales] = [new Int8Array(rows * width), new Float32Array(rows)];
  let row = 0;
  for (const { features } of examples) {
    values.set(features.values, row * width);
    scales.set(features.scales, row);
    row += features.scales.length;
  }
  return { batch, features: { shape: [rows, width], values, scales } };
}
