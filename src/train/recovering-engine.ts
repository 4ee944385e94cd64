import { findAdapter, type EngineHost } from '../model/engines/select.ts';
import { checkTraining } from '../model/engines/training-check.ts';
import type { Model, TrainingEngine } from '../model/engines/training.ts';
import { createWasmTrainingEngine } from '../model/engines/wasm/training-engine.ts';
import type { EngineInfo } from '../model/ops.ts';

/** A GPU's state is copied out this often. The steps since are kept, so that a failure loses none of them. */
export const STEPS_BETWEEN_COPIES = 50;

/** The first, and one more after a failure. */
const GPU_DEVICES = 2;

type Work<Result> = (engine: TrainingEngine) => Promise<Result>;

/** Training that outlives its GPU: after a failure it goes on with a new device, and then on WebAssembly. */
export class RecoveringEngine {
  private engine!: TrainingEngine;
  private stepsSinceCopy: Work<unknown>[] = [];

  private constructor(
    private readonly host: EngineHost,
    private readonly model: Model,
    private copy: Float32Array,
    private devicesLeft: number,
  ) {}

  static async start(
    host: EngineHost,
    name: EngineInfo['name'],
    model: Model,
    state: Float32Array,
  ): Promise<RecoveringEngine> {
    const recovering = new RecoveringEngine(host, model, state, name === 'webgpu' ? GPU_DEVICES : 0);
    await recovering.resume();
    return recovering;
  }

  get info(): EngineInfo {
    return this.engine.info;
  }

  /** For work that leaves the state alone. */
  async run<Result>(work: Work<Result>): Promise<Result> {
    try {
      return await work(this.engine);
    } catch (error) {
      await this.recoverFrom(error);
      return this.run(work);
    }
  }

  /** For work that changes the state. It must do the same if it is called again. */
  async step<Result>(work: Work<Result>): Promise<Result> {
    const result = await this.run(work);
    if (this.info.name === 'webgpu' && this.stepsSinceCopy.push(work) >= STEPS_BETWEEN_COPIES)
      await this.readState();
    return result;
  }

  async readState(): Promise<Float32Array> {
    this.copy = await this.run((engine) => engine.readState());
    this.stepsSinceCopy = [];
    return this.copy;
  }

  dispose(): void {
    this.engine.dispose();
  }

  private async recoverFrom(error: unknown): Promise<void> {
    // Divergence looks like a GPU's failure. Only WebAssembly's word is taken for it.
    if (this.info.name === 'wasm') throw error;
    this.engine.dispose();
    await this.resume();
  }

  /** Brings the next engine to where the last one was. */
  private async resume(): Promise<void> {
    const gpu = this.devicesLeft-- > 0 ? await this.checkedGpu().catch(() => undefined) : undefined;
    this.engine = gpu ?? (await createWasmTrainingEngine(this.host.wasm, this.model));
    try {
      await this.engine.writeState(this.copy);
      for (const step of this.stepsSinceCopy) await step(this.engine);
    } catch (error) {
      await this.recoverFrom(error);
    }
  }

  private async checkedGpu(): Promise<TrainingEngine> {
    const { host, model } = this;
    const { createWebGpuTrainingEngine } = await import('../model/engines/webgpu/training-engine.ts');
    const engine = await createWebGpuTrainingEngine(await findAdapter(host), model);
    try {
      const reference = await createWasmTrainingEngine({ ...host.wasm, threads: 1 }, model);
      await checkTraining(engine, reference, model, this.copy).finally(() => reference.dispose());
      return engine;
    } catch (error) {
      engine.dispose();
      throw error;
    }
  }
}
