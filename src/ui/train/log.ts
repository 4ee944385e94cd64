import type { TrainReport } from '../../worker/train-protocol.ts';

/** A share of the training, from 0 to 1, and a value there. */
export type Point = [x: number, y: number];

/** A step on a sentence costs about this share of what the backbone's reading of it does. */
const STEP_COST = 0.16;
const LOSS_POINTS = 100;
/** Before this, the pace is mostly start-up. */
const SETTLED_MS = 1500;

/** A run's progress, time left and curves. */
export class TrainingLog {
  stage: 'starting' | 'features' | 'steps' = 'starting';
  fraction = 0;
  readonly losses: Point[] = [];
  readonly scores: Point[] = [];
  private readonly began: number;
  private ended?: number;
  private reading = 0;
  private stepsDone = 0;
  private lossesInPoint = 0;
  /** Where and when the present stage began. Each has its own pace. */
  private stageStart = { fraction: 0, time: 0 };

  constructor(private readonly now = (): number => performance.now()) {
    this.began = now();
  }

  get elapsed(): number {
    return (this.ended ?? this.now()) - this.began;
  }

  /** In milliseconds. Undefined until there is a pace to go by. */
  get timeLeft(): number | undefined {
    const [done, spent] = [this.fraction - this.stageStart.fraction, this.now() - this.stageStart.time];
    return done > 0 && spent > SETTLED_MS ? (spent * (1 - this.fraction)) / done : undefined;
  }

  add(report: TrainReport): void {
    if (report.stage === 'epoch')
      return void (report.f1 !== undefined && this.scores.push([this.stepsDone, report.f1]));
    if (report.stage === 'features') {
      this.reading = report.total / (report.total + STEP_COST * report.ahead);
      this.fraction = (this.reading * report.done) / report.total;
    } else {
      this.stepsDone = report.done / report.total;
      this.fraction = this.reading + (1 - this.reading) * this.stepsDone;
      this.addLoss(report.loss);
    }
    if (report.stage !== this.stage) this.stageStart = { fraction: this.fraction, time: this.now() };
    this.stage = report.stage;
  }

  finish(): void {
    this.ended = this.now();
  }

  /** Each point is the mean of a hundredth of the steps. */
  private addLoss(loss: number): void {
    const x = Math.ceil(this.stepsDone * LOSS_POINTS) / LOSS_POINTS;
    const last = this.losses.at(-1);
    if (last?.[0] === x) last[1] += (loss - last[1]) / ++this.lossesInPoint;
    else {
      this.losses.push([x, loss]);
      this.lossesInPoint = 1;
    }
  }
}
