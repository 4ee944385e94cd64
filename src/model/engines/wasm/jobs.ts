// Threads share one job at a time, through a board at the start of the memory. A job is a kernel, its arguments
// and a count of units, cut into tasks that any thread may claim. The poster works too, so a job never waits
// for a thread that is slow to start.
import type { ThreadSetup } from './host.ts';

export type KernelName =
  | 'adam'
  | 'addNorm'
  | 'addScaled'
  | 'additiveAttention'
  | 'additiveAttentionBackward'
  | 'attention'
  | 'copyColumns'
  | 'dropout'
  | 'embedBackward'
  | 'embedFloat'
  | 'embedInt8'
  | 'lstm'
  | 'lstmBackward'
  | 'matmulBytes'
  | 'matmulFloat'
  | 'matmulInt8'
  | 'packPanels'
  | 'recurrentAttention'
  | 'recurrentAttentionBackward'
  | 'roundTo16'
  | 'roundTo8'
  | 'roundToBytes'
  | 'rowSquares'
  | 'sumTaps'
  | 'sumTapsBackward'
  | 'transpose';

type Kernel = (...values: number[]) => void;

export const BOARD_BYTES = 256;
export const SCRATCH_BYTES = 1 << 20;

const [UNCLAIMED, UNFINISHED, FAILED, KERNEL, UNITS, TASK_UNITS, ARGUMENT_COUNT] = [0, 1, 2, 3, 4, 5, 6];
const ARGUMENTS_OFFSET = 64;

/** The next job usually comes within microseconds, far sooner than a sleeping thread would wake. */
const SPINS_BEFORE_SLEEP = 10_000;

export class JobBoard {
  private readonly state: Int32Array;
  private readonly arguments: Float64Array;
  private readonly names: string[];
  private readonly kernels: Kernel[];

  constructor(instance: WebAssembly.Instance, { memory, scratch }: ThreadSetup) {
    this.state = new Int32Array(memory.buffer, 0, ARGUMENTS_OFFSET / 4);
    this.arguments = new Float64Array(memory.buffer, ARGUMENTS_OFFSET, (BOARD_BYTES - ARGUMENTS_OFFSET) / 8);
    this.names = Object.keys(instance.exports);
    this.kernels = Object.values(instance.exports) as Kernel[];
    (instance.exports.setScratch as Kernel)(scratch);
  }

  static async join(setup: ThreadSetup): Promise<JobBoard> {
    return new JobBoard(
      await WebAssembly.instantiate(setup.module, { env: { memory: setup.memory } }),
      setup,
    );
  }

  /** Runs a kernel over `units`, `taskUnits` at a time, and returns when all are done. */
  run(name: KernelName, units: number, taskUnits: number, values: number[]): void {
    const kernel = this.names.indexOf(name);
    const tasks = Math.ceil(units / taskUnits);
    if (tasks <= 1) return this.kernels[kernel](0, units, ...values);

    const { state } = this;
    this.arguments.set(values);
    state.set([tasks, 0, kernel, units, taskUnits, values.length], UNFINISHED);
    Atomics.store(state, UNCLAIMED, tasks);
    Atomics.notify(state, UNCLAIMED);
    this.work();
    for (let left; (left = Atomics.load(state, UNFINISHED));) this.awaitChange(UNFINISHED, left);
    if (state[FAILED]) throw new Error(`The WebAssembly kernel "${name}" failed.`);
  }

  /** For a kernel that only passes over its rows. A single sentence's are cut finer, so that threads share them evenly. */
  runByRow(name: KernelName, rows: number, values: number[]): void {
    this.run(name, rows, rows > 128 ? 16 : 4, values);
  }

  serve(): never {
    for (;;) {
      this.awaitChange(UNCLAIMED, 0);
      this.work();
    }
  }

  private work(): void {
    const { state } = this;
    for (let left; (left = Atomics.load(state, UNCLAIMED));) {
      if (Atomics.compareExchange(state, UNCLAIMED, left, left - 1) !== left) continue;
      // Read only after the claim: the job cannot be replaced while one of its tasks is unfinished.
      const [units, taskUnits] = [state[UNITS], state[TASK_UNITS]];
      const from = (Math.ceil(units / taskUnits) - left) * taskUnits;
      const values = this.arguments.subarray(0, state[ARGUMENT_COUNT]);
      try {
        this.kernels[state[KERNEL]](from, Math.min(from + taskUnits, units), ...values);
      } catch {
        Atomics.store(state, FAILED, 1);
      }
      if (Atomics.sub(state, UNFINISHED, 1) === 1) Atomics.notify(state, UNFINISHED);
    }
  }

  private awaitChange(index: number, value: number): void {
    for (let spin = 0; spin < SPINS_BEFORE_SLEEP; spin++)
      if (Atomics.load(this.state, index) !== value) return;
    Atomics.wait(this.state, index, value);
  }
}

/** The whole life of a helper thread. */
export async function serveJobs(setup: ThreadSetup): Promise<never> {
  return (await JobBoard.join(setup)).serve();
}
