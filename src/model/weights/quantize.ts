import type { FloatTensor, Int8Tensor, Tensor } from './tensor.ts';

/** Rounds a matrix to int8, with a scale for each row: the finest that fits, but no finer than `finestScale` says. */
export function quantize(
  { shape, values }: FloatTensor,
  finestScale?: (row: Float32Array) => number,
): Int8Tensor {
  const [rows, width] = shape;
  const rounded = new Int8Array(values.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const end = (row + 1) * width;
    let largest = 127 * (finestScale?.(values.subarray(row * width, end)) ?? 0);
    for (let i = row * width; i < end; i++) largest = Math.max(largest, Math.abs(values[i]));
    scales[row] = largest / 127;
    const inverse = largest && 127 / largest;
    for (let i = row * width; i < end; i++) rounded[i] = Math.floor(values[i] * inverse + 0.5);
  }
  return { shape, values: rounded, scales };
}

export function dequantize(tensor: Tensor): FloatTensor {
  if (!tensor.scales) return tensor;
  const { shape, scales } = tensor;
  const values = new Float32Array(tensor.values);
  for (let i = 0; i < values.length; i++) values[i] *= scales[Math.floor(i / shape[1])];
  return { shape, values };
}
