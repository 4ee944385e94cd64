import type { Tensor } from '../../weights/tensor.ts';

/** A row-major matrix in the kernels' memory: f32, or int8 if it has the address of its rows' `scales`. */
export interface Matrix {
  address: number;
  rows: number;
  columns: number;
  scales?: number;
  /** Given if its int8 values are in panels, as kernels/panels.ts lays them out. */
  limits?: number;
}

/** A vector becomes one row. */
export function matrixShape(shape: number[]): Pick<Matrix, 'rows' | 'columns'> {
  const [rows, columns] = shape.length === 1 ? [1, shape[0]] : shape;
  return { rows, columns };
}

const PAGE_BYTES = 65536;
/** As `maximumMemory` in kernels/asconfig.json. */
const MAX_PAGES = 16384;
/** Growing interrupts every thread, and pages that are never touched cost nothing. */
const GROWTH_PAGES = 256;
/** A cache line, so that no two matrices share one. Kernels may also read this far past the last one. */
const ALIGNMENT = 64;

/** The kernels' memory, handed out as a stack: resetting `top` frees all that came after it. */
export class Arena {
  readonly memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  top = 0;
  private buffer = this.memory.buffer;

  reserve(bytes: number): number {
    const address = this.top;
    const top = address + Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
    const pages = Math.ceil((top + ALIGNMENT) / PAGE_BYTES);
    if (pages > MAX_PAGES)
      throw new Error('The model and its batch need more than 1 GiB of WebAssembly memory.');
    if (pages * PAGE_BYTES > this.buffer.byteLength) {
      this.memory.grow(Math.ceil(pages / GROWTH_PAGES) * GROWTH_PAGES - this.buffer.byteLength / PAGE_BYTES);
      this.buffer = this.memory.buffer;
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

  write(values: ArrayBufferView): number {
    const address = this.reserve(values.byteLength);
    new Uint8Array(this.buffer, address).set(
      new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
    );
    return address;
  }

  upload({ shape, values, scales }: Tensor): Matrix {
    return { address: this.write(values), ...matrixShape(shape), scales: scales && this.write(scales) };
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
