import type { Engine } from '../../ops.ts';
import { adapterName, isSoftware } from './adapter.ts';
import { bucketOf, encodeBatch, sizeOfBatch } from './batch.ts';
import { Device } from './device.ts';
import type { GpuTensor } from './graph.ts';
import { matmulFor, type MatmulVariant } from './matmul.ts';
import { GpuOps } from './ops.ts';
import { Planner, type Plan } from './plan.ts';
import { remember } from '../../../remember.ts';

/** Enough to fill a large GPU, and few enough that a small one finishes before its driver's watchdog fires. */
const HARDWARE_BATCH_TOKENS = 2048;
const SOFTWARE_BATCH_TOKENS = 64;

export interface WebGpuOptions {
  /** Uses one matmul kernel whatever the shape. */
  matmul?: MatmulVariant;
}

/** An engine on a new device, which has no optional feature and the default limits. */
export async function createWebGpuEngine(
  adapter: GPUAdapter,
  options: WebGpuOptions = {},
): Promise<Engine<GpuTensor>> {
  const device = new Device(await adapter.requestDevice());
  const planner = new Planner(device);
  const matmul = options.matmul ?? matmulFor(adapter);
  return {
    info: { name: 'webgpu', adapter: adapterName(adapter) },
    batchTokens: isSoftware(adapter) ? SOFTWARE_BATCH_TOKENS : HARDWARE_BATCH_TOKENS,
    upload: ({ shape, values, scales }) => ({
      shape,
      buffer: device.upload(values),
      scales: scales && { shape: [scales.length], buffer: device.upload(scales) },
    }),
    compile(network) {
      const plans = new Map<number, Promise<Plan[]>>();
      return {
        async run(batch) {
          const bucket = bucketOf(batch);
          const [plan] = await remember(plans, bucket, () => {
            const ops = new GpuOps(bucket, matmul);
            return planner.record([ops.graph(network(ops))]);
          });
          return planner.replay(plan, encodeBatch(batch), sizeOfBatch(batch));
        },
        dispose: () => plans.clear(),
      };
    },
    dispose: () => device.destroy(),
  };
}
