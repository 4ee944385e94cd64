import { bert, bertSlots, type BertSizes, type BertWeights } from '../../src/model/networks/bert.ts';
import { dfm, dfmSlots, type DfmSizes, type DfmWeights } from '../../src/model/networks/dfm.ts';
import type { Slot } from '../../src/model/networks/shapes.ts';
import type { Engine, Program } from '../../src/model/ops.ts';
import { quantize } from '../../src/model/weights/quantize.ts';
import type { FloatTensor } from '../../src/model/weights/tensor.ts';
import { mapTree } from '../../src/model/weights/tree.ts';
import { randomTensor, seeded } from './random.ts';

export const TINY_BERT: BertSizes = { vocabulary: 37, width: 24, heads: 2, feedForward: 52, layers: 2 };
export const TINY_DFM: DfmSizes = { features: 24, units: 12, scores: 8, values: 20, filters: [4, 12, 8] };
export const TINY_TAGS = 13;

/** BERT and a DFM head with fixed random weights. It gives the head's features, then its emissions. */
export function compileTinyNetwork(
  engine: Pick<Engine, 'upload' | 'compile'>,
  layers = TINY_BERT.layers,
): Program {
  const random = seeded(1);
  const draw = ({ shape }: Slot, name: string): FloatTensor =>
    randomTensor(
      random,
      shape,
      shape.length === 2 ? 2 / Math.sqrt(shape[1]) : 0.5,
      name.endsWith('gain') ? 1 : 0,
    );

  const backbone = mapTree(bertSlots({ ...TINY_BERT, layers }), (slot, name) =>
    engine.upload(slot.shape.length === 2 ? quantize(draw(slot, name)) : draw(slot, name)),
  ) as BertWeights<unknown>;
  const head = mapTree(dfmSlots(TINY_DFM, TINY_TAGS), (slot, name) =>
    engine.upload(draw(slot, name)),
  ) as DfmWeights<unknown>;

  return engine.compile((ops) => {
    const features = ops.mean(bert(ops, backbone, TINY_BERT.heads, layers).slice(-3));
    return [features, dfm(ops, head, features)];
  });
}
