import { remember } from '../remember.ts';

const launchers = new Map<string, string>();

/** A worker's script must be of the page's origin, but may import from any: one on a CDN gets a launcher. */
export function startWorker(script: string): Worker {
  const { href, origin } = new URL(script, location.href);
  const launcher = (): string =>
    URL.createObjectURL(new Blob([`import ${JSON.stringify(href)};`], { type: 'text/javascript' }));
  return new Worker(origin === self.origin ? href : remember(launchers, href, launcher), { type: 'module' });
}
