/** Renderers that run on the CPU. Not every browser marks them as fallback adapters. */
const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|softpipe|basic render|software|\bwarp\b/i;

export function isSoftware({ info }: GPUAdapter): boolean {
  const names = [info.vendor, info.architecture, info.device, info.description];
  return info.isFallbackAdapter || SOFTWARE_NAMES.test(names.join(' '));
}

/** Every browser offers the int8 dot product, and emulates it where it must. These makers' GPUs have had it for years. */
export function hasNativeDot({ info }: GPUAdapter): boolean {
  return /nvidia|amd|intel/i.test(info.vendor);
}

/** Browsers withhold some or all of an adapter's names. */
export function adapterName({ info }: GPUAdapter): string {
  return info.description || `${info.vendor} ${info.architecture}`.trim() || 'an unnamed GPU';
}
