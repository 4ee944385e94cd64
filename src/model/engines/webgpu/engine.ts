import type { Engine } from '../../ops.ts';
import { adapterName, hasNativeDot, isSoftware } from './adapter.ts';
import { SMALLEST_BUCKET } from './batch.ts';
import { Device } from './device.ts';
import type { GpuTensor } from './graph.ts';
import { matmulByShape, matmulFor, MATMULS, type MatmulChooser, type MatmulVariant } from './matmul.ts';
import { Planner } from './plan.ts';
import { GpuProgram } from './program.ts';
import type { Clock } from './race.ts';
import { Trials } from './trials.ts';
import { Tuner } from './tuner.ts';
import { warmUp } from './warm-up.ts';

/** Enough to fill a large GPU, and few enough that a small one finishes before its driver's watchdog fires. */
const HARDWARE_BATCH_TOKENS = 2048;
const SOFTWARE_BATCH_TOKENS = 64;

const RACED_MATMULS: MatmulVariant[] = ['split', 'tiled', 'packedSplit', 'packedTiled'];

export interface WebGpuOptions {
  /** Uses one matmul kernel for every layer that it can compute, and times nothing. */
  matmul?: MatmulVariant;
  /** The `wgslLanguageFeatures` of the adapter's `GPU`. */
  languageFeatures?: ReadonlySet<string>;
  now?: Clock;
}

/** An engine on a new device, which has no optional feature and the default limits. */
export async function createWebGpuEngine(
  adapter: GPUAdapter,
  { matmul, languageFeatures, now = () => performance.now() }: WebGpuOptions = {},
): Promise<Engine<GpuTensor>> {
  const device = new Device(await adapter.requestDevice());
  const planner = new Planner(device);
  const hasPackedDot = languageFeatures?.has('packed_4x8_integer_dot_product');
  const variants = RACED_MATMULS.filter((variant) => hasPackedDot || !MATMULS[variant].packed);
  const prefersPacked = hasPackedDot && hasNativeDot(adapter);
  const guess: MatmulChooser = (product) => matmulByShape(product, prefersPacked);
  const isTuned = !matmul && !isSoftware(adapter);
  const matmuls = isTuned
    ? new Tuner(new Trials(device, planner), variants, guess, now)
    : matmulFor(adapter, matmul);
  // Later, so that the self-check's kernels are first in the queue.
  if (isTuned) setTimeout(() => warmUp(device, guess, [SMALLEST_BUCKET, HARDWARE_BATCH_TOKENS]));
  return {
    info: { name: 'webgpu', adapter: adapterName(adapter) },
    batchTokens: isSoftware(adapter) ? SOFTWARE_BATCH_TOKENS : HARDWARE_BATCH_TOKENS,
    upload: ({ shape, values, scales }) => ({
      shape,
      buffer: device.upload(values),
      scales: scales && { shape: [scales.length], buffer: device.upload(scales) },
    }),
    compile: (network) => new GpuProgram(network, planner, matmuls),
    dispose: () => device.destroy(),
  };
}
