import * as tf from '../model/engines/tfjs/tf.ts';
import type { EngineHost } from '../model/engines/select.ts';
import type { Matrix } from '../model/engines/wasm/arena.ts';
import { WasmOps } from '../model/engines/wasm/ops.ts';
import { startRuntime, type Runtime } from '../model/engines/wasm/runtime.ts';
import type { Head, HeadWeights } from '../model/head.ts';
import { Crf } from '../model/networks/crf.ts';
import { dfm } from '../model/networks/dfm.ts';
import { packBatch, type Batch, type EngineInfo } from '../model/ops.ts';
import { flattenTree, mapTree } from '../model/weights/tree.ts';
import { spansOf, type TokenSpan } from '../text/tags.ts';
import { crfLoss, scoresOf, tokenRows } from './crf-loss.ts';
import { sequenceLengths, type FeaturedExample } from './features.ts';
import { Optimizer } from './optimizer.ts';
import type { Random } from './random.ts';
import type { TrainSettings } from './settings.ts';
import { matrixOf, tensorOf, trainable } from './trainable.ts';

/** A head in training: it takes a step on a batch, and predicts with its averaged weights. */
export interface Learner {
  /** Returns the batch's mean loss. */
  step(examples: FeaturedExample[], learningRate: number): Promise<number>;
  predict(examples: FeaturedExample[]): Promise<TokenSpan[][]>;
  snapshot(): Promise<Head>;
  dispose(): void;
}

export async function startLearner(
  host: EngineHost,
  _engine: EngineInfo['name'],
  start: Head,
  settings: Pick<TrainSettings, 'dropout' | 'weightDecay'>,
  random: Random,
): Promise<Learner> {
  const runtime = await startRuntime(host.wasm);
  const learner = new WasmLearner(runtime, start, settings, random);
  return {
    step: (examples, learningRate) => Promise.resolve(learner.step(examples, learningRate)),
    predict: (examples) => Promise.resolve(learner.predict(examples)),
    snapshot: () => Promise.resolve(learner.snapshot()),
    dispose() {
      learner.dispose();
      runtime.dispose();
    },
  };
}

class WasmLearner {
  private readonly variables: tf.Tensor[];
  private readonly optimizer: Optimizer;

  constructor(
    private readonly runtime: Runtime,
    private readonly start: Head,
    private readonly settings: Pick<TrainSettings, 'dropout' | 'weightDecay'>,
    private readonly random: Random,
  ) {
    const initial = [...flattenTree(start.weights).values()];
    const weights = initial.map((tensor) => runtime.arena.upload(tensor));
    this.variables = weights.map((matrix, i) => tensorOf(runtime.arena, matrix, initial[i].shape));
    this.optimizer = new Optimizer(runtime, weights, settings.weightDecay);
  }

  /** Returns the batch's loss. */
  step(examples: FeaturedExample[], learningRate: number): number {
    const { runtime, random, variables } = this;
    const { arena } = runtime;
    return arena.borrow(() =>
      tf.tidy(() => {
        const { batch, features } = this.load(examples);
        const x = tensorOf(arena, features);
        const ops = trainable(runtime, batch, { dropout: this.settings.dropout, random, frozen: [x] });
        const { network, transitions } = this.asTree(variables);
        const { value, grads } = tf.valueAndGrads(() => crfLoss(dfm(ops, network, x), transitions, examples))(
          variables,
        );
        this.optimizer.step(
          grads.map((gradient) => matrixOf(arena, gradient)),
          learningRate,
        );
        return value.dataSync()[0];
      }),
    );
  }

  predict(examples: FeaturedExample[]): TokenSpan[][] {
    const { arena } = this.runtime;
    const { network, transitions } = this.asTree(this.optimizer.averages);
    const crf = new Crf(arena.view(transitions), transitions.rows);
    return arena.borrow(() => {
      const { batch, features } = this.load(examples);
      const emissions = arena.view(dfm(new WasmOps(this.runtime, batch), network, features));
      return tokenRows(examples).map((rows, i) =>
        spansOf(crf.bestPath(scoresOf(examples[i], rows, emissions, crf.tags))),
      );
    });
  }

  snapshot(): Head {
    const copies = Array.from(flattenTree(this.start.weights).values(), ({ shape }, i) => ({
      shape,
      values: this.runtime.arena.view(this.optimizer.averages[i]).slice(),
    }));
    return { ...this.start, weights: this.asTree(copies) };
  }

  dispose(): void {
    tf.dispose(this.variables);
  }

  /** The examples' stacked features are an embedding table in which each token's id is its own row. */
  private load(examples: FeaturedExample[]): { batch: Batch; features: Matrix } {
    let row = 0;
    const batch = packBatch(
      examples.flatMap(sequenceLengths).map((length) => Array.from({ length }, () => row++)),
    );
    const table = this.runtime.arena.stack(examples.map(({ features }) => features));
    return { batch, features: new WasmOps(this.runtime, batch).embed(table, 'id') };
  }

  private asTree<Leaf>(leaves: Leaf[]): HeadWeights<Leaf> {
    let next = 0;
    return mapTree(this.start.weights, () => leaves[next++]);
  }
}
