import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Detail } from '../../extract/redact/details.ts';
import type { Known } from '../../extract/redact/find.ts';
import { RedactWorker } from '../../worker/redact-worker.ts';
import { engineInUrl, type ModelState } from '../controllers/model.ts';
import type { TaggingState } from '../controllers/tagging.ts';
import { formatError } from '../format.ts';

const TYPING_PAUSE_MS = 200;

/** Finds the details of one text at a time. It never has a result but that of the whole of the latest text. */
export class Finder implements ReactiveController {
  /** Nothing unless the model is loading or has failed. */
  model?: ModelState;
  state: TaggingState = { phase: 'waiting' };
  found?: Detail[];
  private worker?: RedactWorker;
  private run?: AbortController;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly onFound: () => void,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.abandon();
    this.endWorker();
  }

  find(text: string, known: Known): void {
    this.abandon();
    this.enter({ phase: 'waiting' });
    const { signal } = (this.run = new AbortController());
    if (text.trim()) this.timer = setTimeout(() => void this.read(text, known, signal), TYPING_PAUSE_MS);
  }

  stop(): void {
    this.abandon();
    if (this.state.phase === 'running') this.enter({ ...this.state, phase: 'stopped' });
  }

  private abandon(): void {
    clearTimeout(this.timer);
    this.run?.abort();
    this.found = undefined;
  }

  private async read(text: string, known: Known, signal: AbortSignal): Promise<void> {
    const onProgress = (fraction: number): void => this.enter({ phase: 'running', fraction });
    try {
      const worker = (this.worker ??= this.startWorker());
      await worker.ready;
      this.model = undefined;
      signal.throwIfAborted();
      onProgress(0);
      const found = await worker.find(text, known, { signal, onProgress });
      signal.throwIfAborted();
      this.found = found;
      this.onFound();
      this.enter({ phase: 'done' });
    } catch (error) {
      if (signal.aborted) return this.host.requestUpdate();
      const failure = { phase: 'failed', cause: formatError(error) } as const;
      this.model &&= failure;
      // The worker itself may be at fault.
      this.endWorker();
      this.enter(failure);
    }
  }

  private startWorker(): RedactWorker {
    this.model = { phase: 'loading' };
    this.host.requestUpdate();
    return new RedactWorker(engineInUrl(), (progress) => {
      this.model = { phase: 'loading', progress };
      this.host.requestUpdate();
    });
  }

  private endWorker(): void {
    this.worker?.end();
    this.worker = undefined;
  }

  private enter(state: TaggingState): void {
    this.state = state;
    this.host.requestUpdate();
  }
}
