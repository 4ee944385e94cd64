import type { BufferUse, Device } from './device.ts';

/** Buffers that live as long as their device, and are handed out again and again. */
export class BufferPool {
  private readonly buffers: GPUBuffer[] = [];

  constructor(
    private readonly device: Device,
    private readonly use: BufferUse,
  ) {}

  /** Finds or makes a buffer that is not in `taken`, and adds it there. Deleting it from `taken` gives it back. */
  take(size: number, taken: Set<GPUBuffer>): GPUBuffer {
    let buffer = this.buffers.find((candidate) => candidate.size === size && !taken.has(candidate));
    if (!buffer) {
      buffer = this.device.createBuffer(size, this.use);
      this.buffers.push(buffer);
    }
    taken.add(buffer);
    return buffer;
  }
}
