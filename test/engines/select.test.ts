import { describe, expect, test, vi } from 'vitest';
import { selectEngine, type EngineHost } from '../../src/model/engines/select.ts';
import type { EngineInfo } from '../../src/model/ops.ts';
import { nodeWasmHost } from '../../src/node/wasm-host.ts';
import { fakeAdapter, testAdapter } from '../support/gpu.ts';

// Its kernels would take SwiftShader half a minute.
vi.mock('../../src/model/engines/webgpu/warm-up.ts');

const HARDWARE = { vendor: 'nvidia', architecture: 'ampere' };

const newDevice = async () => (await testAdapter()).requestDevice();

function hostWith(adapter: GPUAdapter | null): EngineHost {
  const gpu = { requestAdapter: () => Promise.resolve(adapter) } as GPU;
  return { wasm: nodeWasmHost, gpu: () => Promise.resolve(gpu) };
}

/** A device that drops its work without an error, as some drivers do. */
async function silentDevice(): Promise<GPUDevice> {
  const device = await newDevice();
  vi.spyOn(device.queue, 'submit').mockReturnValue(undefined);
  return device;
}

async function selected(...args: Parameters<typeof selectEngine>): Promise<EngineInfo> {
  const engine = await selectEngine(...args);
  engine.dispose();
  return engine.info;
}

test('auto takes a GPU that works', async () => {
  const host = hostWith(fakeAdapter(HARDWARE, await newDevice()));
  expect(await selected('auto', host)).toEqual({ name: 'webgpu', adapter: 'nvidia ampere' });
});

test.each([
  { isFallbackAdapter: true },
  { vendor: 'google', architecture: 'swiftshader' },
  { description: 'llvmpipe (LLVM 19.1.7, 256 bits)' },
  { description: 'Microsoft Basic Render Driver' },
])('auto passes over the software adapter %j', async (info) => {
  const adapter = fakeAdapter(info);
  const requestDevice = vi.spyOn(adapter, 'requestDevice');
  expect((await selected('auto', hostWith(adapter))).name).toBe('wasm');
  expect(requestDevice).not.toHaveBeenCalled();
});

test('webgpu takes a software adapter', async () => {
  const host = hostWith(fakeAdapter({ isFallbackAdapter: true }, await newDevice()));
  expect((await selected('webgpu', host)).name).toBe('webgpu');
});

test('wasm never asks for a GPU', async () => {
  const gpu = vi.fn();
  expect((await selected('wasm', { wasm: nodeWasmHost, gpu })).name).toBe('wasm');
  expect(gpu).not.toHaveBeenCalled();
});

test('a device that fails the self-check is destroyed', async () => {
  const device = await silentDevice();
  await selected('auto', hostWith(fakeAdapter(HARDWARE, device)));
  expect((await device.lost).reason).toBe('destroyed');
});

describe.each([
  {
    fault: 'no WebGPU',
    host: () => ({ wasm: nodeWasmHost, gpu: () => Promise.resolve(undefined) }),
    message: /not available.*npm install webgpu/,
  },
  { fault: 'no adapter', host: () => hostWith(null), message: /no GPU.*hardware acceleration/ },
  { fault: 'no device', host: () => hostWith(fakeAdapter(HARDWARE)), message: /nvidia ampere.*No device/ },
  {
    fault: 'a device that gives zeros',
    host: async () => hostWith(fakeAdapter(HARDWARE, await silentDevice())),
    message: /nvidia ampere.*choose the wasm engine.*gave 0\.000 instead of/,
  },
])('with $fault', ({ host, message }) => {
  test('auto falls back to wasm', async () => {
    expect((await selected('auto', await host())).name).toBe('wasm');
  });

  test('webgpu names the cause and the fix', async () => {
    await expect(selectEngine('webgpu', await host())).rejects.toThrow(message);
  });
});
