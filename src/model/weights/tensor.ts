/** Row-major numbers in ordinary memory. */
export interface FloatTensor {
  shape: number[];
  values: Float32Array;
  scales?: undefined;
}

/** A matrix whose row `r` stands for `values[r] * scales[r]`. */
export interface Int8Tensor {
  shape: number[];
  values: Int8Array;
  scales: Float32Array;
}

export type Tensor = FloatTensor | Int8Tensor;

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}
