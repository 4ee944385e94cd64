// Serves the page from a cache, with the headers that static hosts lack. Weights have a cache of their own.
import { headersFor } from '../policy.ts';
import { DEFAULT_BACKBONE, modelFiles } from '../tagger/catalogue.ts';
import { hashedName, type Pin } from '../tagger/pin.ts';
import { WeightCache } from '../worker/weight-cache.ts';

declare const self: ServiceWorkerGlobalScope;
/** Filled in by vite.offline.config.ts. `files` maps each path to its integrity hash. */
declare const APP: {
  version: string;
  entry: string;
  files: Record<string, string>;
  pins: Record<string, Pin>;
};

type Role = 'running' | 'update';

const { scope } = self.registration;
const PREFIX = `zhuanming-app ${scope} `;
const CACHE = PREFIX + APP.version;

self.addEventListener('message', (event) => {
  // A new version waits for the user's word, or for every tab to close.
  if (event.data === 'take over') void self.skipWaiting();
  // Each visit asks, since a browser may have emptied the caches and kept this worker.
  if (event.data === 'store') {
    const answer = (stored: boolean) => (): void => event.ports[0].postMessage(stored);
    event.waitUntil(storeAll('running').then(answer(true), answer(false)));
  }
});
self.addEventListener('install', (event) => event.waitUntil(storeAll('update')));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('fetch', (event) => {
  const url = event.request.url.replace(/[?#].*/, '');
  if (event.request.method !== 'GET' || !url.startsWith(scope)) return;
  const path = url.slice(scope.length).replace(/^index\.html$/, '');
  if (!path) event.waitUntil(dropOldVersions(event.resultingClientId));
  if (!path || path.startsWith('assets/') || Object.hasOwn(APP.files, path))
    event.respondWith(respond(scope + path, event.request));
});

async function respond(url: string, request: Request): Promise<Response> {
  // A cache that is being evicted may fail, and the network then answers.
  const response = (await findStored(url).catch(() => undefined)) ?? (await fetch(request));
  if (!response.ok) return response;
  return new Response(response.body, {
    headers: { 'Content-Type': response.headers.get('Content-Type') ?? '', ...headersFor(url) },
  });
}

/** A tab that has not taken the update still asks for an older version's scripts. */
async function findStored(url: string): Promise<Response | undefined> {
  return (await caches.match(url, { cacheName: CACHE })) ?? (url === scope ? undefined : caches.match(url));
}

async function storeAll(role: Role): Promise<void> {
  await Promise.all([storeApp(), storeWeights(role)]);
}

/** All of this version or none of it, whatever a host in mid-deployment answers. */
async function storeApp(): Promise<void> {
  const cache = await caches.open(CACHE);
  if ((await cache.keys()).length > Object.keys(APP.files).length) return;
  const get = async (path: string, integrity?: string): Promise<[string, Response]> => {
    const response = await fetch(scope + path, { integrity, cache: 'no-cache' });
    // Hosts add things to pages, so this one is known by its script and not by a hash.
    if (!path && !(await response.clone().text()).includes(APP.entry))
      throw new Error('The page is of another version.');
    return [scope + path, response];
  };
  const responses = await Promise.all([get(''), ...Object.entries(APP.files).map((file) => get(...file))]);
  await Promise.all(responses.map((entry) => cache.put(...entry)));
}

/** An update may first run with no network, so it brings its weights along. Only those that changed are fetched. */
async function storeWeights(role: Role): Promise<void> {
  const names = modelFiles(DEFAULT_BACKBONE);
  const entries = names.map((file) => {
    const name = hashedName(file, APP.pins[file]);
    return [file, { ...APP.pins[file], name, url: `${scope}weights/${name}` }] as const;
  });
  const files = Object.fromEntries(entries);
  // An update has a claim of its own, or the running version would prune them.
  const cache = await WeightCache.open({ folder: `${scope} ${role}`, files });
  await cache.storeAll(Object.values(files));
}

/** Only when the page being opened is the only one, since any other may be of an older version. */
async function dropOldVersions(opening: string): Promise<void> {
  const { installing, waiting } = self.registration;
  if (installing || waiting || (await self.clients.matchAll()).some(({ id }) => id !== opening)) return;
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}
