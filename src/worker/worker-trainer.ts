import type { FromTrainer, ToTrainer, TrainOutcome, TrainReport, TrainRequest } from './train-protocol.ts';

/**
 * Trains in a new worker, and ends it afterwards, which gives all its memory back.
 * `stop` ends early with the best head so far, and `cancel` at once with none.
 */
export function trainInWorker(
  request: TrainRequest,
  onReport: (report: TrainReport) => void,
  { stop, cancel }: { stop: AbortSignal; cancel: AbortSignal },
): Promise<TrainOutcome> {
  const worker = new Worker(new URL('./train-service.ts', import.meta.url), { type: 'module' });
  const send = (message: ToTrainer): void => worker.postMessage(message);
  return new Promise<TrainOutcome>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<FromTrainer>) => {
      if ('report' in data) onReport(data.report);
      else if ('outcome' in data) resolve(data.outcome);
      else reject(new Error(data.error));
    };
    worker.onerror = ({ message }) =>
      reject(new Error(`The training worker stopped: ${message || 'its script could not be loaded'}.`));
    stop.addEventListener('abort', () => send('stop'));
    cancel.addEventListener('abort', () => reject(cancel.reason as Error));
    send({ request, pageUrl: document.baseURI });
  }).finally(() => worker.terminate());
}
