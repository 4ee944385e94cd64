import { existsSync } from 'node:fs';

/** What Linux shows of a GPU: Mesa's render node, NVIDIA's driver, or WSL's bridge to Windows. */
const DEVICE_FILES = ['/dev/dri/renderD128', '/dev/nvidiactl', '/dev/dxg'];
const VULKAN_DRIVER_SETTINGS = ['VK_DRIVER_FILES', 'VK_ADD_DRIVER_FILES', 'VK_ICD_FILENAMES'];

/** Kept for the life of the process, because Dawn's devices do not outlive this object. */
let dawn: Promise<GPU | undefined> | undefined;

/** WebGPU through the optional `webgpu` package, if it is installed and may find something to run on. */
export async function nodeGpu(): Promise<GPU | undefined> {
  // Where Dawn finds no Vulkan it prints warnings, and it has no setting to stop them.
  if (!mayHaveDriver()) return undefined;
  return (dawn ??= import('webgpu').then(
    ({ create }) => create([]),
    () => undefined,
  ));
}

function mayHaveDriver(): boolean {
  return (
    process.platform !== 'linux' ||
    DEVICE_FILES.some((file) => existsSync(file)) ||
    VULKAN_DRIVER_SETTINGS.some((name) => process.env[name])
  );
}
