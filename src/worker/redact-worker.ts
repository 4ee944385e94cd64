import type { Detail } from '../extract/redact/details.ts';
import type { Known } from '../extract/redact/find.ts';
import type { EngineChoice, LoadProgress } from '../tagger/types.ts';
import { Connection, type CallOptions } from './connection.ts';
import { locate } from './locations.ts';
import type { RedactService } from './redact-protocol.ts';
import serviceUrl from './redact-service.ts?worker&url';

/** The page's handle on the worker that finds private details. */
export class RedactWorker {
  /** Resolves once the model is loaded. */
  readonly ready: Promise<void>;
  private readonly connection = new Connection<RedactService>(serviceUrl, 'The redaction worker');

  constructor(engine: EngineChoice, onProgress: (progress: LoadProgress) => void) {
    const { connection } = this;
    this.ready = connection.call((id) => connection.service.open(id, { engine, locations: locate() }), {
      onProgress,
    });
  }

  find(text: string, known: Known, options: CallOptions<number>): Promise<Detail[]> {
    const { service } = this.connection;
    return this.connection.call((id) => {
      options.signal?.addEventListener('abort', () => void service.cancel(id));
      return service.find(id, text, known);
    }, options);
  }

  end(): void {
    this.connection.end();
  }
}
