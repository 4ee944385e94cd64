import type { Int8Tensor, Tensor } from '../../weights/tensor.ts';

/** A row-major matrix in the kernels' memory: f32, or int8 if it has the address of its rows' `scales`. */
export interface Matrix {
  address: number;
  rows: number;
  columns: number;
  scales?: number;
}

const PAGE_BYTES = 65536;
/** As `maximumMemory` in kernels/asconfig.json. */
const MAX_PAGES = 16384;
/** A cache line, so that no two matrices share one. Kernels may also read this far past the last one. */
const ALIGNMENT = 64;

/** The kernels' memory, handed out as a stack: resetting `top` frees all that came after it. */
export class Arena {
  readonly memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  top = 0;
  private buffer = this.memory.buffer;
  /** Each growth gives a new object for the same memory. */
  private readonly buffers = new WeakSet<ArrayBufferLike>([this.buffer]);

  reserve(bytes: number): number {
    const address = this.top;
    const top = address + Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
    const pages = Math.ceil((top + ALIGNMENT) / PAGE_BYTES);
    if (pages > MAX_PAGES)
      throw new Error('The model and its batch need more than 1 GiB of WebAssembly memory.');
    if (pages * PAGE_BYTES > this.buffer.byteLength) {
      this.memory.grow(pages - this.buffer.byteLength / PAGE_BYTES);
      this.buffer = this.memory.buffer;
      this.buffers.add(this.buffer);
    }
    this.top = top;
    return address;
  }

  /** Its contents are whatever was there before. */
  matrix(rows: number, columns: number): Matrix {
    return { address: this.reserve(4 * rows * columns), rows, columns };
  }

  filled(rows: number, columns: number, value: number): Matrix {
    const matrix = this.matrix(rows, columns);
    this.view(matrix).fill(value);
    return matrix;
  }

  /** Shared memory never moves, so a view stays valid as the memory grows. */
  view({ address, rows, columns }: Matrix): Float32Array {
    return new Float32Array(this.buffer, address, rows * columns);
  }

  /** Undefined unless `values` is a view on this memory. */
  addressOf(values: ArrayBufferView): number | undefined {
    return this.buffers.has(values.buffer) ? values.byteOffset : undefined;
  }

  write(values: ArrayBufferView): number {
    const address = this.reserve(values.byteLength);
    new Uint8Array(this.buffer, address).set(
      new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
    );
    return address;
  }

  /** One int8 matrix from the rows of several. */
  stack(parts: Int8Tensor[]): Matrix {
    const rows = parts.reduce((sum, { shape }) => sum + shape[0], 0);
    const columns = parts[0].shape[1];
    const [address, scales] = [this.reserve(rows * columns), this.reserve(4 * rows)];
    let row = 0;
    for (const part of parts) {
      new Int8Array(this.buffer, address + row * columns).set(part.values);
      new Float32Array(this.buffer, scales + 4 * row).set(part.scales);
      row += part.shape[0];
    }
    return { address, rows, columns, scales };
  }

  /** A vector becomes one row. */
  upload({ shape, values, scales }: Tensor): Matrix {
    const [rows, columns] = shape.length === 1 ? [1, shape[0]] : shape;
    return { address: this.write(values), rows, columns, scales: scales && this.write(scales) };
  }

  /** Frees what `compute` reserves. */
  borrow<Result>(compute: () => Result): Result {
    const { top } = this;
    try {
      return compute();
    } finally {
      this.top = top;
    }
  }
}
