import type { Backbone } from '../model/backbone.ts';
import { tagScores, type HeadWeights } from '../model/head.ts';
import { bert, type BertWeights } from '../model/networks/bert.ts';
import type { Batch, Engine, EngineInfo, Program } from '../model/ops.ts';
import { quantize } from '../model/weights/quantize.ts';
import type { FloatTensor } from '../model/weights/tensor.ts';
import { mapTree } from '../model/weights/tree.ts';
import { remember } from '../remember.ts';

/** One output of a pass: the mean of some layers' hidden states, or a head's tag scores for that mean. */
export interface Reader {
  layers: number[];
  weights?: HeadWeights<FloatTensor>;
}

/** A head alone is so small that its batches can be this much larger, which fills the LSTM's groups of sequences. */
const HEAD_ONLY_BATCHES = 4;

/** Those that are nearly all of a head's work. */
const HEAVY_WEIGHTS = /lstm\.(input\.weight|recurrent)$|(convolutions\.\d|qkv)\.weight$/;

/** A backbone, or none, on one engine, with a program for each list of readers that it has met. */
export class Runner {
  private readonly bert?: { weights: BertWeights<unknown>; heads: number };
  private readonly headWeights = new Map<Reader['weights'], HeadWeights<unknown>>();
  private readonly programs = new Map<readonly Reader[], Program>();

  constructor(
    private readonly engine: Engine,
    backbone: Backbone | undefined,
  ) {
    this.bert = backbone && {
      weights: mapTree(backbone.weights, (tensor) => engine.upload(tensor)),
      heads: backbone.sizes.heads,
    };
  }

  get info(): EngineInfo {
    return this.engine.info;
  }

  get batchTokens(): number {
    return this.engine.batchTokens * (this.bert ? 1 : HEAD_ONLY_BATCHES);
  }

  /** An output for each reader. Pass the same list each time: it is the key to its program. */
  run(readers: readonly Reader[], batch: Batch): Promise<Float32Array[]> {
    return remember(this.programs, readers, () => this.compile(readers)).run(batch);
  }

  dispose(): void {
    for (const program of this.programs.values()) program.dispose();
    this.engine.dispose();
  }

  /** WebAssembly multiplies int8 three times as fast. Training rounds these layers too. */
  private uploadHeadWeight(tensor: FloatTensor, name: string): unknown {
    const rounded = this.info.name === 'wasm' && HEAVY_WEIGHTS.test(name);
    return this.engine.upload(rounded ? quantize(tensor) : tensor);
  }

  private compile(readers: readonly Reader[]): Program {
    const heads = readers.map(
      ({ weights }) =>
        weights &&
        remember(this.headWeights, weights, () =>
          mapTree(weights, (tensor, name) => this.uploadHeadWeight(tensor, name)),
        ),
    );
    const depth = Math.max(...readers.flatMap(({ layers }) => layers));
    return this.engine.compile((ops) => {
      const states = this.bert && bert(ops, this.bert.weights, this.bert.heads, depth);
      return readers.map(({ layers }, i) =>
        ops.scope(() => {
          const features = states && ops.mean(layers.map((layer) => states[layer]));
          const head = heads[i];
          return head ? tagScores(ops, head, features) : features;
        }),
      );
    });
  }
}
