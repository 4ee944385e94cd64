/** An uploaded tensor has its own buffer. Any other is given one by the plan that it is part of. */
export interface GpuTensor {
  shape: number[];
  buffer?: GPUBuffer;
  /** Its bytes in `buffer`, if it shares that with others. */
  range?: { offset: number; size: number };
  /** The scale of each row, if the values are int8. */
  scales?: GpuTensor;
  /** The fields of a struct of u32, if that is what this stands for. */
  uniform?: number[];
}

export interface Kernel {
  name: string;
  /** Complete WGSL. */
  code: string;
}

export interface BatchSize {
  tokens: number;
  sequences: number;
}

/** One dispatch. The kernel's bindings are `inputs` in order, then `outputs`. */
export interface Step {
  kernel: Kernel;
  inputs: GpuTensor[];
  outputs: GpuTensor[];
  /** Depends on the batch and not on its bucket, so a bucket's spare rows cost no time. */
  workgroups: (batch: BatchSize) => [x: number, y?: number, z?: number];
}

/** The work of one submit, with nothing allocated yet. The graphs of a list may read what earlier ones made. */
export interface Graph {
  /** What the host writes first. */
  inputs: GpuTensor[];
  steps: Step[];
  /** What the host reads back: all of a tensor that has its own buffer, and of any other the batch's rows. */
  outputs: GpuTensor[];
}

export function widthOf({ shape }: GpuTensor): number {
  return shape[1];
}
