import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { HeadRecord } from '../../store/records.ts';
import { sweepScratchStores } from '../../store/scratch-features.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Comparison } from '../../train/comparison.ts';
import type { HeadFile, TrainReport, TrainRequest } from '../../worker/train-protocol.ts';
import { trainInWorker } from '../../worker/worker-trainer.ts';
import { formatError } from '../format.ts';
import { TrainingLog } from './log.ts';

export type TrainingState =
  | { phase: 'idle' }
  | { phase: 'running'; log: TrainingLog; stopping: boolean }
  | { phase: 'done'; log: TrainingLog; key: string; comparison?: Comparison }
  /** `key` is that of the best head before the failure, if there was one. */
  | { phase: 'failed'; cause: string; key?: string };

const REDRAW_EVERY_MS = 200;

/** Runs one training at a time. Its best head so far is always in the workspace, so a crash does not lose it. */
export class TrainingController implements ReactiveController {
  state: TrainingState = { phase: 'idle' };
  private stopper?: AbortController;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly workspace: () => Workspace,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.stop();
  }

  async start(name: string, request: TrainRequest): Promise<void> {
    const { signal } = (this.stopper = new AbortController());
    const [ended, cancelled] = [new AbortController(), new AbortController()];
    const [log, created] = [new TrainingLog(), Date.now()];
    const workspace = this.workspace();
    let key: string | undefined;
    const save = (file: HeadFile, state: HeadRecord['state']): string => {
      // A checkpoint that the user has put to use is theirs now, and stays as it is.
      const isOurs = workspace.heads.get(key ?? '')?.state === 'unfinished';
      return (key = workspace.putHead({ ...file, name, created, state }, isOurs ? key : undefined));
    };
    const hear = (report: TrainReport): void => {
      log.add(report);
      if (report.stage === 'epoch' && report.best) save(report.best, 'unfinished');
    };
    const redraw = setInterval(() => this.host.requestUpdate(), REDRAW_EVERY_MS);
    addEventListener('beforeunload', (event) => event.preventDefault(), { signal: ended.signal });
    // A head is made from the documents, so none may appear after they have all been deleted.
    workspace.addEventListener('clear', () => cancelled.abort(), { signal: ended.signal });
    this.enter({ phase: 'running', log, stopping: false });
    try {
      const { head, comparison } = await trainInWorker(request, hear, {
        stop: signal,
        cancel: cancelled.signal,
      });
      log.finish();
      this.enter({ phase: 'done', log, key: save(head, 'undecided'), comparison });
    } catch (error) {
      this.enter(
        signal.aborted || cancelled.signal.aborted
          ? { phase: 'idle' }
          : { phase: 'failed', cause: formatError(error), key },
      );
    } finally {
      clearInterval(redraw);
      ended.abort();
      // A worker that was ended or killed has left its features, and its lock takes a moment to go.
      setTimeout(() => void sweepScratchStores(), 1000);
    }
  }

  stop(): void {
    this.stopper?.abort();
    if (this.state.phase === 'running') this.enter({ ...this.state, stopping: true });
  }

  private enter(state: TrainingState): void {
    this.state = state;
    this.host.requestUpdate();
  }
}
