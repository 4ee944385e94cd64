// What backbone and head files share: safetensors, with a format version and a JSON description in its metadata.
import * as v from 'valibot';
import { readSafetensors, writeSafetensors, type Safetensors } from './safetensors.ts';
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
  if (kind === 'backbone') return writeSafetensors(weights, metadata, 'F32');
  const checksum = checksumOf(readSafetensors(writeSafetensors(weights, metadata, 'F16')));
  return writeSafetensors(weights, { ...metadata, checksum }, 'F16');
}

/** FNV-1a, over a head's description and tensors. Heads travel as users' files, with nothing else to show damage. */
function checksumOf({ metadata, body }: Safetensors): string {
  let hash = 0x811c9dc5;
  for (const bytes of [new TextEncoder().encode(metadata.description), body]) {
    for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  }
  return (hash >>> 0).toString(16);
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
    const model = build(v.parse(schema, JSON.parse(description)), ({ shape }, name) => {
      const tensor = file.tensor(name);
      if (tensor.shape.join() !== shape.join())
        throw new Error(`its tensor "${name}" is not ${shape.join('×')}`);
      if (!allFinite(tensor.scales ?? tensor.values))
        throw new Error(`its tensor "${name}" holds NaN or infinity`);
      return tensor;
    });
    if (kind === 'head' && file.metadata.checksum !== checksumOf(file))
      throw new Error('it is damaged, for its checksum does not match');
    return model;
  } catch (cause) {
    throw unusable(kind, source, (cause as Error).message, cause);
  }
}

export function unusable(kind: Kind, source: string, reason: string, cause?: unknown): Error {
  return new Error(`${source} is not a usable Zhuanming ${kind}: ${reason}.`, { cause });
}

function allFinite(values: Float32Array | Int8Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}
