import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { inputOf } from '../formats/catalogue.ts';
import { readSource } from '../formats/read.ts';
import type { Contents, ReadOptions, Source } from '../formats/types.ts';
import type { Reader } from '../worker/read-files.ts';
import { packageFile } from './package-files.ts';
import type { ReadRequest } from './reader-thread.ts';

/** Those that a library parses. The others are read in one pass, and should not wait for a thread to start. */
const MAY_HANG = ['pdf', 'docx', 'oldDocument', 'xlsx', 'html', 'csv'];

export class NodeReader implements Reader {
  private thread?: Worker;

  read(source: Source, options: ReadOptions): Promise<Contents> {
    return MAY_HANG.includes(inputOf(source.name) ?? '')
      ? this.ask({ source, options })
      : readSource(source, options);
  }

  unpack(source: Source): Promise<Source[]> {
    return this.ask({ source });
  }

  end(): void {
    void this.thread?.terminate();
    this.thread = undefined;
  }

  private async ask<Result>(request: ReadRequest): Promise<Result> {
    // A library's chatter must not get among the results.
    this.thread ??= new Worker(packageFile('dist/node/reader.js'), { stdout: true }).once('error', () =>
      this.end(),
    );
    this.thread.postMessage(request);
    const [{ result, failure }] = (await once(this.thread, 'message')) as [
      { result: Result; failure?: string },
    ];
    if (failure) throw new Error(failure);
    return result;
  }
}
