import type { Remote } from 'comlink';
import type { Contents, ReadOptions, Source } from '../formats/types.ts';
import { Connection } from './connection.ts';
import type { FileService } from './file-service.ts';
import serviceUrl from './file-service.ts?worker&url';
import type { Reader } from './read-files.ts';

type Call<Result> = (service: Remote<FileService>) => Promise<Result>;

/** The page's handle on the worker that reads and writes files. */
export class FileWorker implements Reader {
  private connection?: Connection<FileService>;

  /** One call, in a worker of its own. */
  static once<Result>(call: Call<Result>, signal?: AbortSignal): Promise<Result> {
    const worker = new FileWorker();
    return worker.call(call, signal).finally(() => worker.end());
  }

  read(source: Source, options: ReadOptions): Promise<Contents> {
    return this.call((service) => service.readSource(source, options));
  }

  unpack(source: Source): Promise<Source[]> {
    return this.call((service) => service.unpackSource(source));
  }

  end(): void {
    this.connection?.end();
    this.connection = undefined;
  }

  private async call<Result>(call: Call<Result>, signal?: AbortSignal): Promise<Result> {
    const connection = (this.connection ??= new Connection<FileService>(serviceUrl, 'The file worker'));
    try {
      return await connection.call(() => call(connection.service), { signal });
    } catch (error) {
      // The file may have killed the worker, which must not fail the next one.
      if (connection === this.connection) this.end();
      throw error;
    }
  }
}
