import { Float16Array } from '@petamoriken/float16';
import * as v from 'valibot';
import { sizeOf, type Tensor } from './tensor.ts';

const ITEM_BYTES = { F32: 4, F16: 2, I8: 1 };
type StoredType = keyof typeof ITEM_BYTES;

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Header = v.objectWithRest(
  { __metadata__: v.optional(v.record(v.string(), v.string())) },
  v.object({ dtype: v.string(), shape: v.array(Count), data_offsets: v.tuple([Count, Count]) }),
);

/** An int8 matrix's scales are stored beside it, under this suffix. */
const SCALES = '.scales';

export interface Safetensors {
  metadata: Partial<Record<string, string>>;
  /** All the tensors' bytes. */
  body: Uint8Array;
  /** May be a view on the file's bytes. */
  tensor(name: string): Tensor;
}

export function readSafetensors(bytes: Uint8Array): Safetensors {
  const { header, body } = splitFile(bytes);
  const read = (name: string): { shape: number[]; values: Float32Array | Int8Array } => {
    if (!Object.hasOwn(header, name)) throw new Error(`it has no tensor "${name}"`);
    const {
      dtype,
      shape,
      data_offsets: [start, end],
    } = header[name];
    if (end > body.length) throw new Error('it is cut short');
    if (end - start !== sizeOf(shape) * ITEM_BYTES[dtype as StoredType]) {
      throw new Error(`its tensor "${name}" is not ${shape.join('×')} values of F32, F16 or I8`);
    }
    if (dtype === 'I8')
      return { shape, values: new Int8Array(body.buffer, body.byteOffset + start, end - start) };
    // A copy, because floats must be aligned and a file need not be.
    const { buffer } = new Uint8Array(body.subarray(start, end));
    return { shape, values: dtype === 'F32' ? new Float32Array(buffer) : widen(new Uint16Array(buffer)) };
  };
  return {
    metadata: header.__metadata__ ?? {},
    body,
    tensor(name) {
      const { shape, values } = read(name);
      return values instanceof Int8Array
        ? { shape, values, scales: new Float32Array(read(name + SCALES).values) }
        : { shape, values };
    },
  };
}

function splitFile(bytes: Uint8Array): { header: v.InferOutput<typeof Header>; body: Uint8Array } {
  try {
    const end = 8 + Number(new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getBigUint64(0, true));
    if (end > bytes.length) throw new RangeError('The header is longer than the file.');
    const header = v.parse(Header, JSON.parse(new TextDecoder().decode(bytes.subarray(8, end))));
    return { header, body: bytes.subarray(end) };
  } catch (cause) {
    throw new Error('it is not a safetensors file, or it is cut short', { cause });
  }
}

let halfValues: Float32Array | undefined;

/** The library's own conversion would add 20 ms to every start. */
function valueOfHalf(_: number, bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction)) / (1 << 24);
}

/** By table, since a head has a million values. */
function widen(halves: Uint16Array): Float32Array {
  const table = (halfValues ??= new Float32Array(1 << 16).map(valueOfHalf));
  const values = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) values[i] = table[halves[i]];
  return values;
}

export function writeSafetensors(
  tensors: Map<string, Tensor>,
  metadata: Record<string, string>,
  floats: 'F32' | 'F16',
): Uint8Array {
  const header: Record<string, unknown> = { __metadata__: metadata };
  const parts: [offset: number, bytes: Uint8Array][] = [];
  let size = 0;
  const append = (
    name: string,
    dtype: StoredType,
    shape: number[],
    values: Float32Array | Int8Array,
  ): void => {
    const { buffer, byteOffset, byteLength } = dtype === 'F16' ? new Float16Array(values) : values;
    header[name] = { dtype, shape, data_offsets: [size, size + byteLength] };
    parts.push([size, new Uint8Array(buffer, byteOffset, byteLength)]);
    size += byteLength;
  };
  for (const [name, { shape, values, scales }] of tensors) {
    append(name, scales ? 'I8' : floats, shape, values);
    if (scales) append(name + SCALES, 'F32', [scales.length], scales);
  }

  const json = new TextEncoder().encode(JSON.stringify(header));
  const headerBytes = Math.ceil(json.length / 8) * 8;
  const file = new Uint8Array(8 + headerBytes + size);
  new DataView(file.buffer).setBigUint64(0, BigInt(headerBytes), true);
  file.fill(' '.charCodeAt(0), 8, 8 + headerBytes).set(json, 8);
  for (const [offset, bytes] of parts) file.set(bytes, 8 + headerBytes + offset);
  return file;
}
