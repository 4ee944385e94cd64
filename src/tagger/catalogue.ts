// The weights that come with Zhuanming, as files under `weights/`.

/** Each built-in model's head. `general` is the MSRA head, the only one for people, places and organisations. */
const HEADS = { general: 'msra', msra: 'msra', resume: 'resume' };

export const MODEL_NAMES = Object.keys(HEADS);
export const BACKBONE_NAMES = ['base'] as const;
export type BackboneName = (typeof BACKBONE_NAMES)[number];
export const ENGINE_CHOICES = ['auto', 'webgpu', 'wasm'] as const;

export function backboneFile(backbone: BackboneName): string {
  return `${backbone}.safetensors`;
}

/** Undefined if `model` is not a built-in name. */
export function headFile(model: string, backbone: BackboneName): string | undefined {
  return Object.hasOwn(HEADS, model)
    ? `${HEADS[model as keyof typeof HEADS]}.${backbone}.safetensors`
    : undefined;
}
