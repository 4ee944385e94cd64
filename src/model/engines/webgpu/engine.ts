import type { Engine } from '../../ops.ts';
import { adapterName, isSoftware } from './adapter.ts';
import { Device } from './device.ts';
import type { GpuTensor } from './graph.ts';
import type { MatmulVariant } from './matmul.ts';
import { traceNetwork } from './ops.ts';
import { Planner, type Plan } from './plan.ts';
import { remember } from '../../../remember.ts';

/** Enough to fill a large GPU, and few enough that a small one finishes before its driver's watchdog fires. */
const HARDWARE_BATCH_TOKENS = 2048;
const SOFTWARE_BATCH_TOKENS = 64;
const SMALLEST_BUCKET = 64;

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
  const software = isSoftware(adapter);
  // A CPU gains nothing from workgroup memory, and SwiftShader takes seconds to compile the tiled kernel.
  const matmul = options.matmul ?? (software ? 'split' : undefined);
  return {
    info: { name: 'webgpu', adapter: adapterName(adapter) },
    batchTokens: software ? SOFTWARE_BATCH_TOKENS : HARDWARE_BATCH_TOKENS,
    upload: ({ shape, values, scales }) => ({
      shape,
      buffer: device.upload(values),
      scales: scales && { shape: [scales.length], buffer: device.upload(scales) },
    }),
    compile(network) {
      const plans = new Map<number, Promise<Plan>>();
      return {
        async run(batch) {
          const bucket = bucketOf(batch.ids.length);
          const plan = remember(plans, bucket, () => planner.record(traceNetwork(network, bucket, matmul)));
          return planner.replay(await plan, batch);
        },
        dispose: () => plans.clear(),
      };
    },
    dispose: () => device.destroy(),
  };
}

/** Powers of two, so that all buckets together need less than twice the memory of the largest. */
function bucketOf(tokens: number): number {
  return Math.max(SMALLEST_BUCKET, 2 ** Math.ceil(Math.log2(tokens)));
}
