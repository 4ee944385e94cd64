// Builds the benchmark's page, and serves it on loopback with all that the contenders load.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { basename } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';
import { withDownloadBar } from '../src/cli/progress.ts';
import { ensureBase } from '../src/node/base-weights.ts';
import { BASE_ROUTE, sendBase } from '../src/node/hosting.ts';
import { ISOLATION_HEADERS } from '../src/policy.ts';
import { packageFile } from '../src/node/package-files.ts';
import { fullDepthHead } from './full-depth-head.ts';
import { PEER_MODEL_FOLDER } from './peers.ts';

export const ROUTES = {
  fullDepthHead: '/full-depth.safetensors',
  huggingface: '/huggingface/',
  runtime: '/onnxruntime/',
  xenova: '/xenova/',
  models: '/models/',
};

export const PEER_MODEL = basename(PEER_MODEL_FOLDER);

const PAGE_FOLDER = packageFile('bench/node_modules/.cache/page');

export interface Site extends Disposable {
  url: string;
  /** Since the server started. Nothing is compressed. */
  bytesServed(): number;
}

export async function openSite(): Promise<Site> {
  await buildPage();
  const routes = await routesOf(await withDownloadBar((onProgress) => ensureBase({ onProgress })));
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(ISOLATION_HEADERS)));
    const { url = '/' } = request;
    const route = routes.find(([prefix]) => url.startsWith(prefix));
    if (!route) return void response.writeHead(404).end();
    const [prefix, serve] = route;
    request.url = `/${url.slice(prefix.length)}`;
    serve(request, response);
  });
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    bytesServed: () => sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

async function buildPage(): Promise<void> {
  await build({
    configFile: packageFile('vite.config.ts'),
    root: packageFile('bench/page'),
    publicDir: packageFile('public'),
    logLevel: 'error',
    build: { outDir: PAGE_FOLDER, emptyOutDir: true },
  });
}

async function routesOf(backbonePath: string): Promise<[prefix: string, serve: RequestListener][]> {
  const head = await fullDepthHead(backbonePath);
  const folder = (path: string): RequestListener => sirv(path, { etag: true });
  return [
    [BASE_ROUTE, sendBase],
    [ROUTES.fullDepthHead, (_, response) => response.end(head)],
    [ROUTES.huggingface, folder(packageFile('bench/node_modules/@huggingface/transformers/dist'))],
    [ROUTES.runtime, folder(packageFile('bench/node_modules/onnxruntime-web/dist'))],
    [ROUTES.xenova, folder(packageFile('node_modules/@xenova/transformers/dist'))],
    [`${ROUTES.models}${PEER_MODEL}/`, folder(PEER_MODEL_FOLDER)],
    ['/', folder(PAGE_FOLDER)],
  ];
}
