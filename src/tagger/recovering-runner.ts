import type { Backbone } from '../model/backbone.ts';
import { selectEngine, type EngineHost } from '../model/engines/select.ts';
import type { Batch, Engine, EngineInfo } from '../model/ops.ts';
import { CheckedRunner } from './checked-runner.ts';
import { DISPOSED } from './messages.ts';
import { Runner, type Reader } from './runner.ts';
import type { EngineChoice } from './types.ts';

/** Outlives a failing GPU: it redoes the batch on a new device once, and after that on WebAssembly. */
export class RecoveringRunner {
  private readonly successors = new WeakMap<Runner, Promise<void>>();
  private disposed = false;

  private constructor(
    private current: Runner,
    /** The ways left to start again. They hold the weights, so there are none where nothing can fail. */
    private restarts: (() => Promise<Runner>)[],
  ) {}

  /** The engine starts while the backbone is still `loading`. */
  static async start(
    loading: Promise<Backbone> | Backbone | undefined,
    choice: EngineChoice,
    host: EngineHost,
  ): Promise<RecoveringRunner> {
    const [started, loaded] = await Promise.allSettled([selectEngine(choice, host), loading]);
    if (loaded.status === 'rejected') {
      if (started.status === 'fulfilled') started.value.dispose();
      throw loaded.reason;
    }
    if (started.status === 'rejected') throw started.reason;
    const startReference = (): Promise<Engine> =>
      selectEngine('wasm', { ...host, wasm: { ...host.wasm, threads: 1, plain: true } });
    const runnerOn = (engine: Engine): Runner =>
      engine.info.name === 'webgpu'
        ? new CheckedRunner(engine, loaded.value, startReference)
        : new Runner(engine, loaded.value);
    const runner = runnerOn(started.value);
    const retries: EngineChoice[] = choice === 'auto' ? ['auto', 'wasm'] : [choice];
    return new RecoveringRunner(
      runner,
      runner.info.name === 'webgpu'
        ? retries.map((engine) => () => selectEngine(engine, host).then(runnerOn))
        : [],
    );
  }

  get info(): EngineInfo {
    return this.current.info;
  }

  get batchTokens(): number {
    return this.current.batchTokens;
  }

  async run(readers: readonly Reader[], batch: Batch): Promise<Float32Array[]> {
    for (;;) {
      if (this.disposed) throw new Error(DISPOSED);
      const runner = this.current;
      try {
        return await runner.run(readers, batch);
      } catch (error) {
        if (runner.info.name !== 'webgpu') throw error;
        // Several batches may fail together, and they share one replacement.
        if (!this.successors.has(runner)) this.successors.set(runner, this.replace(runner, error));
        await this.successors.get(runner);
      }
    }
  }

  dispose(): void {
    this.disposed = true;
    this.restarts = [];
    this.current.dispose();
  }

  private async replace(failed: Runner, error: unknown): Promise<void> {
    const restart = this.restarts.shift();
    if (!restart) throw error;
    failed.dispose();
    this.current = await restart();
    if (this.disposed) this.current.dispose();
  }
}
