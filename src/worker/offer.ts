// The worker's end of a `Connection`.
import { expose } from 'comlink';
import type { LifeMessage, ProgressMessage } from './protocol.ts';

export function offer<Service>(service: Service): void {
  expose(service);
  // No event tells a page that its worker was killed, but the worker's locks are then released.
  // Plain HTTP has no locks, and a browser that refuses storage refuses them too.
  if (isSecureContext) holdLock(`zhuanming-worker-${crypto.randomUUID()}`).catch(() => undefined);
}

async function holdLock(name: string): Promise<void> {
  await navigator.locks.request(name, () => {
    postMessage({ holdsLock: name } satisfies LifeMessage);
    return new Promise(() => undefined);
  });
}

export function reporter<Progress>(id: number): (progress: Progress) => void {
  return (progress) => postMessage({ progressOf: id, progress } satisfies ProgressMessage<Progress>);
}
