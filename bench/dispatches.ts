// What one batch asks of WebGPU once its plan exists. The counts come from the API's calls, on Dawn for Node.
import { register } from 'node:module';
import { Device } from '../src/model/engines/webgpu/device.ts';
import { nodePlatform } from '../src/node/platform.ts';
import { LocalTagger } from '../src/tagger/local-tagger.ts';
import type { TaggerOptions } from '../src/tagger/types.ts';

register('./shader-loader.mjs', import.meta.url);
// It imports shaders, so it must wait for the hook.
const { testAdapter } = await import('../test/support/gpu.ts');

const MODELS: Record<string, TaggerOptions> = {
  default: {},
  base: { backbone: 'base' },
  lite: { model: 'lite' },
};

/** Counts the calls of a method, on every object of the same class as `sample`. */
function countCalls<Sample extends object>(sample: Sample, method: keyof Sample): { calls: number } {
  const prototype = Object.getPrototypeOf(sample) as Record<keyof Sample, (...args: unknown[]) => unknown>;
  const original = prototype[method];
  const counter = { calls: 0 };
  prototype[method] = function (this: Sample, ...args) {
    counter.calls++;
    return original.apply(this, args);
  };
  return counter;
}

const device = await (await testAdapter()).requestDevice();
const counters = Object.entries({
  dispatches: countCalls(device.createCommandEncoder().beginComputePass(), 'dispatchWorkgroups'),
  submits: countCalls(device.queue, 'submit'),
  'read-backs': countCalls(new Device(device).createBuffer(4, 'readBack'), 'mapAsync'),
  'new buffers': countCalls(device, 'createBuffer'),
});
device.destroy();

const rows: Record<string, Record<string, number>> = {};
for (const [name, options] of Object.entries(MODELS)) {
  const tagger = await LocalTagger.create(nodePlatform, { ...options, engine: 'webgpu' });
  try {
    // Two texts, because a tagger remembers a sentence that it has seen.
    await tagger.tag('北京');
    counters.forEach(([, counter]) => (counter.calls = 0));
    await tagger.tag('上海');
    rows[name] = Object.fromEntries(counters.map(([what, { calls }]) => [what, calls]));
  } finally {
    tagger.dispose();
  }
}
console.table(rows);
