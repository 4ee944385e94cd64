import { Connection } from './connection.ts';
import { locate } from './locations.ts';
import type { TrainOutcome, TrainReport, TrainRequest, TrainService } from './train-protocol.ts';
import serviceUrl from './train-service.ts?worker&url';

/**
 * Trains in a new worker, and ends it afterwards, which gives all its memory back.
 * `stop` ends early with the best head so far, and `cancel` at once with none.
 */
export function trainInWorker(
  request: TrainRequest,
  onProgress: (report: TrainReport) => void,
  { stop, cancel }: { stop: AbortSignal; cancel: AbortSignal },
): Promise<TrainOutcome> {
  const connection = new Connection<TrainService>(serviceUrl, 'The training worker');
  stop.addEventListener('abort', () => void connection.service.stop());
  return connection
    .call((id) => connection.service.train(id, request, locate()), { onProgress, signal: cancel })
    .finally(() => connection.end());
}
