import { existsSync, realpathSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { createWebGpuEngine } from '../../src/model/engines/webgpu/engine.ts';
import { nodeGpu } from '../../src/node/gpu.ts';
import { chromiumPath } from './chromium.ts';

const SWIFTSHADER_MANIFEST = 'vk_swiftshader_icd.json';
const RTLD_NODELETE = 0x1000;

/** An adapter from Dawn: Chromium's SwiftShader on Linux, unless `VK_DRIVER_FILES` names another driver. */
export async function testAdapter(): Promise<GPUAdapter> {
  if (process.platform === 'linux') prepareVulkan();
  const adapter = await (await nodeGpu())?.requestAdapter();
  if (adapter) return adapter;
  throw new Error(
    'The WebGPU tests found no adapter. Run `npx playwright install chromium`, or set CHROMIUM to a ' +
      `browser that has ${SWIFTSHADER_MANIFEST} beside it.`,
  );
}

/** A WebGPU engine and its device, for tests that watch or break the device. */
export async function engineWithDevice() {
  const adapter = await testAdapter();
  const device = await adapter.requestDevice();
  const engine = await createWebGpuEngine(fakeAdapter(adapter.info, device));
  return { engine, device };
}

export function fakeAdapter(info: Partial<GPUAdapterInfo>, device?: GPUDevice): GPUAdapter {
  const { vendor = '', architecture = '', description = '', isFallbackAdapter = false } = info;
  return {
    info: { vendor, architecture, description, isFallbackAdapter, device: '' },
    requestDevice: () => (device ? Promise.resolve(device) : Promise.reject(new Error('No device.'))),
  } as GPUAdapter;
}

function prepareVulkan(): void {
  const browser = chromiumPath();
  if (!existsSync(browser)) return;
  // On the PATH, Linux distributions put only a launcher.
  const folder = [
    dirname(realpathSync(browser)),
    '/usr/lib/chromium',
    `/usr/lib64/${basename(browser)}`,
  ].find((candidate) => existsSync(join(candidate, SWIFTSHADER_MANIFEST)));
  if (!folder) return;
  process.env.VK_DRIVER_FILES ??= join(folder, SWIFTSHADER_MANIFEST);
  preload(join(folder, 'libvulkan.so.1'));
}

/** Lets Dawn find a library outside the search path, which a running process cannot change. */
function preload(library: string): void {
  try {
    process.dlopen({ exports: {} }, library, constants.dlopen.RTLD_LAZY | RTLD_NODELETE);
  } catch {
    // Node objects that the library is not an addon, but it stays loaded.
  }
}
