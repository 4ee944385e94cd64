import type { Engine } from '../ops.ts';
import { selfCheck } from './self-check.ts';
import { createWasmEngine } from './wasm/engine.ts';
import type { WasmHost } from './wasm/host.ts';
import { adapterName, isSoftware } from './webgpu/adapter.ts';

/** What the engines need from the browser or from Node. */
export interface EngineHost {
  wasm: WasmHost;
  gpu(): Promise<GPU | undefined>;
}

/** `auto` takes a real GPU that computes correctly, and WebAssembly otherwise. */
export async function selectEngine(choice: 'auto' | 'webgpu' | 'wasm', host: EngineHost): Promise<Engine> {
  if (choice === 'webgpu') return forcedWebGpu(host);
  const accelerated = choice === 'auto' ? await hardwareWebGpu(host).catch(() => undefined) : undefined;
  return accelerated ?? createWasmEngine(host.wasm);
}

async function hardwareWebGpu(host: EngineHost): Promise<Engine | undefined> {
  const adapter = await findAdapter(host);
  return isSoftware(adapter) ? undefined : checkedWebGpu(adapter, host);
}

async function forcedWebGpu(host: EngineHost): Promise<Engine> {
  const adapter = await findAdapter(host);
  try {
    return await checkedWebGpu(adapter, host);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(
      `WebGPU does not work on ${adapterName(adapter)}. Update its driver, or choose the wasm engine. ${reason}`,
      { cause },
    );
  }
}

export async function findAdapter(host: EngineHost): Promise<GPUAdapter> {
  const gpu = await host.gpu();
  if (!gpu) {
    throw new Error(
      'WebGPU is not available. A page needs a browser that has it, and HTTPS or localhost; ' +
        'Node needs a GPU and `npm install webgpu`. Or choose the wasm engine.',
    );
  }
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new Error(
      'WebGPU found no GPU to run on. Turn on hardware acceleration or update the graphics driver, ' +
        'or choose the wasm engine.',
    );
  }
  return adapter;
}

async function checkedWebGpu(adapter: GPUAdapter, host: EngineHost): Promise<Engine> {
  const { createWebGpuEngine } = await import('./webgpu/engine.ts');
  const engine = await createWebGpuEngine(adapter, {
    languageFeatures: (await host.gpu())?.wgslLanguageFeatures,
  });
  try {
    await selfCheck(engine);
    return engine;
  } catch (error) {
    engine.dispose();
    throw error;
  }
}
