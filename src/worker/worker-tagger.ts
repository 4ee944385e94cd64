import { createEndpoint, transfer } from 'comlink';
import type { EngineInfo } from '../model/ops.ts';
import { DISPOSED } from '../tagger/messages.ts';
import { tagStream } from '../tagger/stream.ts';
import type { ModelSource, Tagger, TaggerOptions, TagOptions, Texts } from '../tagger/types.ts';
import type { Document, Entity } from '../text/span.ts';
import { Connection, type CallOptions } from './connection.ts';
import inflaterUrl from './inflate-worker.ts?worker&url';
import type { Inflater } from './inflater.ts';
import { locate } from './locations.ts';
import type { SentModel, TaggerService, TaggerState } from './protocol.ts';
import serviceUrl from './service.ts?worker&url';

/** The page's handle on a tagger that lives in a Web Worker. */
export class WorkerTagger implements Tagger {
  labels!: string[];
  engine!: EngineInfo;
  private readonly connection = new Connection<TaggerService>(serviceUrl, "The tagger's worker");
  private readonly service = this.connection.service;

  private constructor() {}

  static async create(options: TaggerOptions = {}): Promise<WorkerTagger> {
    const { model = 'general', backbone, engine, weightsUrl } = options;
    const request = { models: sendable(model), backbone, engine, locations: locate(weightsUrl) };
    const tagger = new WorkerTagger();
    const inflater = new Connection<Inflater>(inflaterUrl, 'The worker that unpacks the weights');
    const open = async (id: number): Promise<TaggerState> => {
      const port = await inflater.service[createEndpoint]();
      return tagger.service.open(id, request, transfer(port, [port]));
    };
    try {
      await tagger.call((id) => inflater.call(() => open(id)), options);
      return tagger;
    } catch (error) {
      tagger.dispose();
      throw error;
    } finally {
      inflater.end();
    }
  }

  async tag(text: string, options: TagOptions = {}): Promise<Document<Entity>> {
    return (await this.call((id) => this.service.tag(id, text, Boolean(options.onProgress)), options)).result;
  }

  async tagAll(texts: string[], { signal }: TagOptions = {}): Promise<Document<Entity>[]> {
    return (await this.call((id) => this.service.tagAll(id, texts), { signal })).result;
  }

  tagStream(texts: Texts, { signal }: TagOptions = {}): AsyncGenerator<Document<Entity>> {
    return tagStream(this, texts, signal);
  }

  async setModel(model: ModelSource | ModelSource[]): Promise<void> {
    await this.call(() => this.service.setModel(sendable(model)), {});
  }

  dispose(): void {
    this.connection.end(new Error(DISPOSED));
  }

  private async call<Reply extends TaggerState, Progress>(
    send: (id: number) => Promise<Reply>,
    options: CallOptions<Progress>,
  ): Promise<Reply> {
    let sent: number | undefined;
    try {
      const reply = await this.connection.call((id) => send((sent = id)), options);
      ({ labels: this.labels, engine: this.engine } = reply);
      return reply;
    } finally {
      if (options.signal?.aborted && sent !== undefined) void this.service.cancel(sent);
    }
  }
}

function sendable(models: ModelSource | ModelSource[]): SentModel[] {
  return (Array.isArray(models) ? models : [models]).map((model) =>
    model instanceof URL ? model.href : model,
  );
}
