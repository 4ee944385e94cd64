// The weights that come with Zhuanming, as files under `weights/`.

export const MODEL_NAMES = ['general', 'resume', 'msra'];
export const BACKBONE_NAMES = ['compact', 'base'] as const;
export type BackboneName = (typeof BACKBONE_NAMES)[number];
export const DEFAULT_BACKBONE: BackboneName = 'compact';
export const ENGINE_CHOICES = ['auto', 'webgpu', 'wasm'] as const;

/** Not `.gz`, which some servers would mark for the browser to inflate, and others would not. */
export const DEFLATED = '.deflate';

export function backboneFile(backbone: BackboneName): string {
  return `${backbone}.safetensors${backbone === 'compact' ? DEFLATED : ''}`;
}

/** Undefined if `model` is not a built-in name. */
export function headFile(model: string, backbone: BackboneName): string | undefined {
  return MODEL_NAMES.includes(model) ? `${model}.${backbone}.safetensors` : undefined;
}

export function headFiles(backbone: BackboneName): string[] {
  return MODEL_NAMES.flatMap((model) => headFile(model, backbone) ?? []);
}
