import { parentPort } from 'node:worker_threads';
import { readSource, unpackSource } from '../formats/read.ts';
import type { ReadOptions, Source } from '../formats/types.ts';

/** With no options, the source is a zip to unpack. */
export interface ReadRequest {
  source: Source;
  options?: ReadOptions;
}

parentPort?.on('message', ({ source, options }: ReadRequest) => {
  (options ? readSource(source, options) : unpackSource(source)).then(
    (result) => parentPort?.postMessage({ result }),
    (error: Error) => parentPort?.postMessage({ failure: error.message }),
  );
});
