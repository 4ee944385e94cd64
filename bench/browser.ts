import { chromium, type Browser, type LaunchOptions } from '@playwright/test';
import { chromiumPath } from '../test/support/chromium.ts';
import type { EngineName } from './protocol.ts';

/** Without these, headless Chromium on Linux offers only its software adapter. */
const VULKAN_FLAGS = [
  '--use-angle=vulkan',
  '--enable-features=Vulkan',
  '--disable-vulkan-surface',
  '--enable-dawn-features=vulkan_enable_f16_on_nvidia',
];

const GPU_FLAGS = [
  '--enable-unsafe-webgpu',
  '--ignore-gpu-blocklist',
  ...(process.platform === 'linux' ? VULKAN_FLAGS : []),
];

export function launchOptions(engine: EngineName): LaunchOptions {
  return { executablePath: chromiumPath(), args: engine === 'webgpu' ? GPU_FLAGS : [] };
}

export function launchChromium(engine: EngineName): Promise<Browser> {
  return chromium.launch(launchOptions(engine));
}
