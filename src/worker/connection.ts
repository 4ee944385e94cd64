import { wrap, type Remote } from 'comlink';
import { abortable } from '../tagger/abortable.ts';
import type { LifeMessage, ProgressMessage } from './protocol.ts';
import { startWorker } from './start-worker.ts';

export interface CallOptions<Progress> {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** The page's end of a worker that calls `offer(service)`. No call outlives the worker. */
export class Connection<Service> {
  readonly service: Remote<Service>;
  private readonly worker: Worker;
  private readonly life = new AbortController();
  private nextId = 0;

  /** `name` begins a sentence, such as "The tagger's worker". */
  constructor(script: string, name: string) {
    this.worker = startWorker(script);
    this.service = wrap<Service>(this.worker);
    const stopped = (cause: string): void => this.end(new Error(`${name} stopped: ${cause}.`));
    this.worker.addEventListener('error', ({ message }) =>
      stopped(message || `its script could not be loaded from ${script}`),
    );
    this.worker.addEventListener('message', ({ data }: MessageEvent<Partial<LifeMessage>>) => {
      if (!data.holdsLock) return;
      navigator.locks
        .request(data.holdsLock, () => stopped('it was killed, perhaps for lack of memory'))
        .catch(() => undefined);
    });
  }

  /** `send` gets the id under which the worker reports this call's progress. */
  async call<Reply, Progress>(
    send: (id: number) => Promise<Reply>,
    { onProgress, signal }: CallOptions<Progress> = {},
  ): Promise<Reply> {
    this.life.signal.throwIfAborted();
    signal?.throwIfAborted();
    const id = this.nextId++;
    const hear = ({ data }: MessageEvent<Partial<ProgressMessage<Progress>>>): void => {
      if (data.progressOf === id) onProgress?.(data.progress as Progress);
    };
    this.worker.addEventListener('message', hear);
    try {
      return await abortable(send(id), this.life.signal, signal);
    } finally {
      this.worker.removeEventListener('message', hear);
    }
  }

  /** Running and later calls reject with the first reason given. */
  end(reason?: Error): void {
    this.life.abort(reason);
    this.worker.terminate();
  }
}
