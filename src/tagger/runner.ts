import type { Backbone } from '../model/backbone.ts';
import { bert, type BertWeights } from '../model/networks/bert.ts';
import { dfm, type DfmWeights } from '../model/networks/dfm.ts';
import type { Batch, Engine, EngineInfo, Program } from '../model/ops.ts';
import type { Tensor } from '../model/weights/tensor.ts';
import { mapTree } from '../model/weights/tree.ts';

/** One output of a pass: the mean of some layers' hidden states, or a head's tag scores for that mean. */
export interface Reader {
  layers: number[];
  weights?: { network: DfmWeights<Tensor> };
}

/** A backbone on one engine, with a program for each list of readers that it has met. */
export class Runner {
  private readonly bertWeights: BertWeights<unknown>;
  private readonly attentionHeads: number;
  private readonly headWeights = new Map<Reader, DfmWeights<unknown>>();
  private readonly programs = new Map<readonly Reader[], Program>();

  constructor(
    private readonly engine: Engine,
    backbone: Backbone,
  ) {
    this.bertWeights = mapTree(backbone.weights, (tensor) => engine.upload(tensor));
    this.attentionHeads = backbone.sizes.heads;
  }

  get info(): EngineInfo {
    return this.engine.info;
  }

  get batchTokens(): number {
    return this.engine.batchTokens;
  }

  /** An output for each reader. Pass the same list each time: it is the key to its program. */
  run(readers: readonly Reader[], batch: Batch): Promise<Float32Array[]> {
    let program = this.programs.get(readers);
    if (!program) this.programs.set(readers, (program = this.compile(readers)));
    return program.run(batch);
  }

  dispose(): void {
    for (const program of this.programs.values()) program.dispose();
    this.engine.dispose();
  }

  private compile(readers: readonly Reader[]): Program {
    for (const reader of readers) {
      if (!reader.weights || this.headWeights.has(reader)) continue;
      this.headWeights.set(
        reader,
        mapTree(reader.weights.network, (tensor) => this.engine.upload(tensor)),
      );
    }
    const depth = Math.max(...readers.flatMap(({ layers }) => layers));
    return this.engine.compile((ops) => {
      const states = bert(ops, this.bertWeights, this.attentionHeads, depth);
      return readers.map((reader) =>
        ops.scope(() => {
          const features = ops.mean(reader.layers.map((layer) => states[layer]));
          const head = this.headWeights.get(reader);
          return head ? dfm(ops, head, features) : features;
        }),
      );
    });
  }
}
