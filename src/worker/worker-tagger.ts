import { wrap } from 'comlink';
import type { EngineInfo } from '../model/ops.ts';
import { DISPOSED } from '../tagger/messages.ts';
import type { ModelSource, Tagger, TaggerOptions, TagOptions } from '../tagger/types.ts';
import type { Document, Entity } from '../text/span.ts';
import type { ProgressMessage, SentModel, TaggerService, TaggerState } from './protocol.ts';

interface CallOptions<Progress> {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** The page's handle on a tagger that lives in a Web Worker. */
export class WorkerTagger implements Tagger {
  labels!: string[];
  engine!: EngineInfo;
  private readonly worker = new Worker(new URL('./service.ts', import.meta.url), { type: 'module' });
  private readonly service = wrap<TaggerService>(this.worker);
  /** Aborted when the worker is gone, so that no call waits for ever. */
  private readonly life = new AbortController();
  private nextId = 0;

  private constructor() {
    this.worker.addEventListener('error', ({ message }) => {
      this.end(new Error(`The tagger's worker stopped: ${message || 'its script could not be loaded'}.`));
    });
  }

  static async create(options: TaggerOptions = {}): Promise<WorkerTagger> {
    const { model = 'general', backbone, engine, weightsUrl = 'weights/' } = options;
    const request = {
      models: sendable(model),
      backbone,
      engine,
      pageUrl: document.baseURI,
      weightsUrl: String(weightsUrl),
    };
    const tagger = new WorkerTagger();
    try {
      await tagger.call((id) => tagger.service.open(id, request), options);
      return tagger;
    } catch (error) {
      tagger.dispose();
      throw error;
    }
  }

  async tag(text: string, options: TagOptions = {}): Promise<Document<Entity>> {
    return (await this.call((id) => this.service.tag(id, text, Boolean(options.onProgress)), options)).result;
  }

  async tagAll(texts: string[], { signal }: TagOptions = {}): Promise<Document<Entity>[]> {
    return (await this.call((id) => this.service.tagAll(id, texts), { signal })).result;
  }

  async setModel(model: ModelSource | ModelSource[]): Promise<void> {
    await this.call(() => this.service.setModel(sendable(model)), {});
  }

  dispose(): void {
    this.end(new Error(DISPOSED));
  }

  private end(reason: Error): void {
    this.life.abort(reason);
    this.worker.terminate();
  }

  private async call<Reply extends TaggerState, Progress>(
    send: (id: number) => Promise<Reply>,
    { onProgress, signal }: CallOptions<Progress>,
  ): Promise<Reply> {
    const stoppers = signal ? [this.life.signal, signal] : [this.life.signal];
    for (const stopper of stoppers) stopper.throwIfAborted();
    const id = this.nextId++;
    const finished = new AbortController();
    const untilFinished = { signal: finished.signal };
    const hear = ({ data }: MessageEvent<Partial<ProgressMessage>>): void => {
      if (data.progressOf === id) onProgress?.(data.progress as Progress);
    };
    this.worker.addEventListener('message', hear, untilFinished);
    try {
      const reply = await new Promise<Reply>((resolve, reject) => {
        for (const stopper of stoppers)
          stopper.addEventListener('abort', () => reject(stopper.reason as Error), untilFinished);
        send(id).then(resolve, reject);
      });
      ({ labels: this.labels, engine: this.engine } = reply);
      return reply;
    } finally {
      finished.abort();
      if (signal?.aborted) void this.service.cancel(id);
    }
  }
}

function sendable(models: ModelSource | ModelSource[]): SentModel[] {
  return (Array.isArray(models) ? models : [models]).map((model) =>
    model instanceof URL ? model.href : model,
  );
}
