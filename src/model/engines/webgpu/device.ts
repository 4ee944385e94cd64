import { remember } from '../../../remember.ts';
import type { Kernel } from './graph.ts';
import { nudge } from './nudge.ts';

// The values of GPUBufferUsage and GPUMapMode, which are not globals in Node.
const MAP_READ = 0x1;
const COPY_SRC = 0x4;
const COPY_DST = 0x8;
const UNIFORM = 0x40;
const STORAGE = 0x80;

const USAGES = {
  storage: STORAGE | UNIFORM | COPY_SRC | COPY_DST,
  uniform: UNIFORM | COPY_DST,
  readBack: MAP_READ | COPY_DST,
};
export type BufferUse = keyof typeof USAGES;

const ERROR_FILTERS: GPUErrorFilter[] = ['validation', 'internal', 'out-of-memory'];

/** A `GPUDevice` whose failures, silent by default, become rejections. */
export class Device {
  private readonly pipelines = new Map<string, Promise<GPUComputePipeline>>();
  private readonly uniforms = new Map<string, GPUBuffer>();
  /** Why nothing more can run here. */
  private failure?: Error;

  constructor(readonly raw: GPUDevice) {
    void raw.lost.then(({ message }) => {
      this.failure ??= new Error(`The GPU device was lost: ${message}`);
    });
  }

  createBuffer(size: number, use: BufferUse): GPUBuffer {
    return this.raw.createBuffer({ size, usage: USAGES[use] });
  }

  /** A buffer that holds `values`. If the copy fails, so does all later work. */
  upload(values: Float32Array | Int8Array | Uint32Array, use: BufferUse = 'storage'): GPUBuffer {
    const [buffer, errors] = this.watch(() => {
      const created = this.createBuffer(values.byteLength, use);
      this.raw.queue.writeBuffer(created, 0, values);
      return created;
    });
    errors.catch((cause: unknown) => (this.failure ??= this.explain(cause)));
    return buffer;
  }

  /** Uploads each distinct struct once. */
  uniform(fields: number[]): GPUBuffer {
    return remember(this.uniforms, fields.join(), () => this.upload(Uint32Array.from(fields), 'uniform'));
  }

  /** Compiles each distinct shader once, off the calling thread. */
  pipeline({ name: label, code }: Kernel): Promise<GPUComputePipeline> {
    return remember(this.pipelines, code, () =>
      this.checked(() => {
        const module = this.raw.createShaderModule({ label, code });
        return this.raw.createComputePipelineAsync({ label, layout: 'auto', compute: { module } });
      }),
    );
  }

  /** Calls `work` at once. Rejects if its synchronous part raises a GPU error, or if the device has failed. */
  async checked<T>(work: () => T | Promise<T>): Promise<T> {
    if (this.failure) throw this.failure;
    // Both settle first, so that no buffer is still in use when the caller hears of a failure.
    const [result, errors] = await Promise.allSettled(this.watch(work));
    if (errors.status === 'rejected') throw this.explain(errors.reason);
    if (result.status === 'rejected') throw this.explain(result.reason);
    return result.value;
  }

  /** Waits for the submitted work, then lends `read` the start of a read-back buffer. */
  async read<T>(buffer: GPUBuffer, size: number, read: (bytes: ArrayBuffer) => T): Promise<T> {
    await buffer.mapAsync(MAP_READ, 0, size).finally(nudge(this.raw));
    try {
      return read(buffer.getMappedRange(0, size));
    } finally {
      buffer.unmap();
    }
  }

  /** Frees every buffer too. */
  destroy(): void {
    this.failure ??= new Error('The WebGPU engine has been disposed.');
    this.raw.destroy();
  }

  /** What `work` returns, and a promise that rejects with the first GPU error that it raised. */
  private watch<T>(work: () => T): [T, Promise<void>] {
    ERROR_FILTERS.forEach((filter) => this.raw.pushErrorScope(filter));
    const popAll = (): Promise<(GPUError | null)[]> =>
      Promise.all(ERROR_FILTERS.map(() => this.raw.popErrorScope()));
    try {
      return [work(), popAll().then(throwFirst)];
    } catch (error) {
      popAll().catch(() => undefined);
      throw error;
    }
  }

  private explain(cause: unknown): Error {
    return this.failure ?? new Error(`The GPU failed: ${(cause as Error).message}`, { cause });
  }
}

function throwFirst(errors: (GPUError | null)[]): void {
  const error = errors.find(Boolean);
  if (error) throw new Error(error.message);
}
