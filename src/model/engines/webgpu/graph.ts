/** An uploaded tensor has its own buffer. Any other is given one by the plan that it is part of. */
export interface GpuTensor {
  shape: number[];
  buffer?: GPUBuffer;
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

/** One dispatch. The kernel's bindings are `inputs` in order, then `output`. */
export interface Step {
  kernel: Kernel;
  inputs: GpuTensor[];
  output: GpuTensor;
  /** Depends on the batch and not on its bucket, so a bucket's spare rows cost no time. */
  workgroups: (batch: BatchSize) => [x: number, y?: number];
}

/** A network as a list of dispatches, with nothing allocated yet. */
export interface Graph {
  /** The batch, laid out as shaders/batch.wgsl says. */
  batch: GpuTensor;
  /** `Batch.starts`. */
  starts: GpuTensor;
  steps: Step[];
  outputs: GpuTensor[];
}
