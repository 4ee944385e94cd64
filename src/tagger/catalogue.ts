// The weights that come with Zhuanming, as files under `weights/`.

/** The models that have a head for each backbone. */
export const MODEL_NAMES = ['general', 'resume', 'msra'];
/** The model that needs no backbone. */
export const LITE = 'lite';
export const BUILT_IN_NAMES = [...MODEL_NAMES, LITE];
export const BACKBONE_NAMES = ['compact', 'base'] as const;
export type BackboneName = (typeof BACKBONE_NAMES)[number];
export const DEFAULT_BACKBONE: BackboneName = 'compact';
export const ENGINE_CHOICES = ['auto', 'webgpu', 'wasm'] as const;

/** Not `.gz`, which some servers would mark for the browser to inflate, and others would not. */
export const DEFLATED = '.deflate';
/** Deflated weights grow by less than this factor. */
export const MOST_INFLATION = 2;

const LITE_FILE = `${LITE}.safetensors`;

export function backboneFile(backbone: BackboneName): string {
  return `${backbone}.safetensors${backbone === 'compact' ? DEFLATED : ''}`;
}

/** Undefined if `model` is not a built-in name. */
export function headFile(model: string, backbone: BackboneName): string | undefined {
  if (model === LITE) return LITE_FILE;
  return MODEL_NAMES.includes(model) ? `${model}.${backbone}.safetensors` : undefined;
}

export function headFiles(backbone: BackboneName): string[] {
  return MODEL_NAMES.flatMap((model) => headFile(model, backbone) ?? []);
}

/** All that the built-in models need, with this backbone chosen. */
export function modelFiles(backbone: BackboneName): string[] {
  return [backboneFile(backbone), ...headFiles(backbone), LITE_FILE];
}
