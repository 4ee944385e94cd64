// What backbone and head files share: safetensors, with a format version and a JSON description in its metadata.
import * as v from 'valibot';
import { readSafetensors, writeSafetensors } from './safetensors.ts';
import type { Tensor } from './tensor.ts';

type Kind = 'backbone' | 'head';

const FORMAT_VERSION = 1;

/** A size that the kernels can take, where they work on four values at a time. */
export const Width = v.pipe(v.number(), v.integer(), v.minValue(4), v.multipleOf(4));

/** Gives the tensor of this name, having checked its shape and its values. */
export type TensorReader = (slot: { shape: number[] }, name: string) => Tensor;

export function writeModelFile(kind: Kind, description: object, weights: Map<string, Tensor>): Uint8Array {
  const metadata = {
    format: `zhuanming-${kind}`,
    version: String(FORMAT_VERSION),
    description: JSON.stringify(description),
  };
  return writeSafetensors(weights, metadata, kind === 'head' ? 'F16' : 'F32');
}

/** `source` names the file in errors. */
export function readModelFile<Description, Model>(
  kind: Kind,
  bytes: Uint8Array,
  source: string,
  schema: v.GenericSchema<Description>,
  build: (description: Description, read: TensorReader) => Model,
): Model {
  try {
    const file = readSafetensors(bytes);
    const { format, version, description = '' } = file.metadata;
    if (format !== `zhuanming-${kind}`) throw new Error(`its format is ${format ?? 'not stated'}`);
    if (version !== String(FORMAT_VERSION))
      throw new Error(`it has format version ${version}, so update Zhuanming`);
    return build(v.parse(schema, JSON.parse(description)), ({ shape }, name) => {
      const tensor = file.tensor(name);
      if (tensor.shape.join() !== shape.join())
        throw new Error(`its tensor "${name}" is not ${shape.join('×')}`);
      if (!allFinite(tensor.scales ?? tensor.values))
        throw new Error(`its tensor "${name}" holds NaN or infinity`);
      return tensor;
    });
  } catch (cause) {
    throw new Error(`${source} is not a usable Zhuanming ${kind}: ${(cause as Error).message}.`, { cause });
  }
}

function allFinite(values: Float32Array | Int8Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}
