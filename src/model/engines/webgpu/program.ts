import { remember } from '../../../remember.ts';
import type { Batch, Network, Program } from '../../ops.ts';
import { bucketOf, encodeBatch, sizeOfBatch } from './batch.ts';
import type { GpuTensor } from './graph.ts';
import type { MatmulChooser, MatmulVariant } from './matmul.ts';
import { GpuOps } from './ops.ts';
import type { Plan, Planner, Spares } from './plan.ts';
import { Tuner, type Choice } from './tuner.ts';

/** A bucket that is used less often than this is not worth tuning. */
const REPLAYS_BEFORE_TUNING = 8;

interface Bucket {
  plans: Promise<Plan[]>;
  /** The tuner's choices that the plan rests on, and what each said when it was traced. */
  planned: Map<Choice, MatmulVariant>;
  spares: Spares;
  replays: number;
}

/** A network with a plan for each bucket that it has met. */
export class GpuProgram implements Program {
  private readonly buckets = new Map<number, Bucket>();

  constructor(
    private readonly network: Network<GpuTensor>,
    private readonly planner: Planner,
    private readonly matmuls: Tuner | MatmulChooser,
  ) {}

  async run(batch: Batch): Promise<Float32Array[]> {
    const { matmuls } = this;
    const bucket = this.upToDate(bucketOf(batch));
    const size = sizeOfBatch(batch);
    const spares = size.sequences === 1 ? bucket.spares : undefined;
    const [plan] = await bucket.plans;
    const replay = (): Promise<Float32Array[]> => this.planner.replay(plan, encodeBatch(batch), size, spares);
    if (!(matmuls instanceof Tuner)) return replay();

    const outputs = await matmuls.betweenRaces(replay);
    if (++bucket.replays >= REPLAYS_BEFORE_TUNING) matmuls.improve([...bucket.planned.keys()]);
    return outputs;
  }

  dispose(): void {
    this.buckets.clear();
  }

  private upToDate(rows: number): Bucket {
    const bucket = remember(this.buckets, rows, () => ({ ...this.trace(rows), replays: 0 }));
    // The race has compiled the winner, so planning again only binds buffers.
    const outdated = [...bucket.planned].some(([choice, variant]) => choice.variant !== variant);
    return outdated ? Object.assign(bucket, this.trace(rows)) : bucket;
  }

  private trace(rows: number): Omit<Bucket, 'replays'> {
    const { matmuls } = this;
    const planned: Bucket['planned'] = new Map();
    const ops = new GpuOps(rows, (product) => {
      if (!(matmuls instanceof Tuner)) return matmuls(product);
      const choice = matmuls.choiceFor(product);
      planned.set(choice, choice.variant);
      return choice.variant;
    });
    return { plans: this.planner.record([ops.graph(this.network(ops))]), planned, spares: new Map() };
  }
}
