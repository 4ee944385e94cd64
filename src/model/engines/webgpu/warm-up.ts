import { bert, bertSlots, type BertSizes, type BertWeights } from '../../networks/bert.ts';
import { dfm, DFM_SIZES, dfmSlots } from '../../networks/dfm.ts';
import { mapTree } from '../../weights/tree.ts';
import type { Device } from './device.ts';
import type { GpuTensor } from './graph.ts';
import type { MatmulChooser } from './matmul.ts';
import { GpuOps } from './ops.ts';

/** Of these sizes, kernels depend only on the width and on the size of a head, which all built-in backbones share. */
const USUAL_BERT = { vocabulary: 1, width: 768, heads: 12, feedForward: 3072, layers: 1 };

/** Starts to compile the kernels of the usual networks in these buckets, while their weights are still loading. */
export function warmUp(device: Pick<Device, 'pipeline'>, matmuls: MatmulChooser, buckets: number[]): void {
  const backbone = shapedBert(USUAL_BERT);
  const head = dfmSlots({ features: USUAL_BERT.width, ...DFM_SIZES }, 1);
  for (const rows of buckets) {
    const ops = new GpuOps(rows, matmuls);
    dfm(ops, head, bert(ops, backbone, USUAL_BERT.heads, 1)[1]);
    // A plan that needs a kernel hears of its failure.
    for (const { kernel } of ops.graph([]).steps) device.pipeline(kernel).catch(() => undefined);
  }
}

/** A backbone with no values, which is enough to trace it. */
export function shapedBert(sizes: BertSizes): BertWeights<GpuTensor> {
  return mapTree(bertSlots(sizes), ({ shape }) => ({
    shape,
    scales: shape.length > 1 ? { shape: [shape[0]] } : undefined,
  }));
}
