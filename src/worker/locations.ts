// Where the library's files are. Only the page knows: another project's bundler moves and renames them,
// and rewrites their addresses here, but copies a worker's script as it is.
import { pins } from 'virtual:weights';
import compactUrls from 'virtual:weights/compact';
import plainKernelsUrl from '../../dist/kernels-plain.wasm?url';
import relaxedKernelsUrl from '../../dist/kernels-relaxed.wasm?url';
import { BASE_CONVERTED } from '../tagger/base-files.ts';
import { backboneFile } from '../tagger/catalogue.ts';
import { hashedName } from '../tagger/pin.ts';
import type { Locations } from './protocol.ts';
import threadUrl from './thread.ts?worker&url';

/** The weights that a bundler has been shown. Any other is looked for beside the compact backbone. */
export const bundledUrls: Partial<Record<string, string>> = { ...compactUrls };

/** Call it on the page, and send the result to the worker. */
export function locate(weightsUrl?: string | URL): Locations {
  const page = document.baseURI;
  const absolute = (url: string, base = page): string => new URL(url, base).href;
  const folder = weightsUrl
    ? absolute(String(weightsUrl).replace(/\/?$/, '/'))
    : absolute('.', absolute(compactUrls[backboneFile('compact')]));
  const files = Object.entries({ ...pins, [backboneFile('base')]: BASE_CONVERTED }).map(([file, pin]) => {
    const name = hashedName(file, pin);
    const bundled = weightsUrl ? undefined : bundledUrls[file];
    return [file, { ...pin, name, url: bundled ? absolute(bundled) : absolute(name, folder) }] as const;
  });
  return {
    page,
    kernels: { relaxed: absolute(relaxedKernelsUrl), plain: absolute(plainKernelsUrl) },
    thread: absolute(threadUrl),
    weights: { folder, files: Object.fromEntries(files) },
  };
}
