// Other people's sites, on loopback.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { test as base } from '@playwright/test';
import sirv from 'sirv';

type Handler = (request: IncomingMessage, response: ServerResponse, pass: () => void) => void;

export class Site {
  url = '';
  /** The path of each request so far. */
  requests: string[] = [];
  headers: Record<string, string> = {};
  /** What `/` shows. */
  html = '';
  /** Answers before the folder does. */
  intercept: Handler = (_request, _response, pass) => pass();

  private folder = '';

  /** Serves `folder` at the root, and again under any `/vN/`, as other versions of an app. */
  async listen(folder: string) {
    const sendFile = sirv((this.folder = folder), { dev: true });
    const server = createServer((request, response) => {
      this.requests.push(request.url);
      response.setHeaders(new Map(Object.entries(this.headers)));
      request.url = request.url.replace(/^\/v\d+\//, '/');
      if (request.url !== '/' || !this.html)
        return this.intercept(request, response, () => sendFile(request, response));
      response.setHeader('Content-Type', 'text/html; charset=utf-8').end(`<!doctype html>${this.html}`);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    return () => server.close().closeAllConnections();
  }

  /** Runs `code` first in each worker whose script's name matches. */
  patchWorkers(code: string, name = /service-/) {
    this.intercept = ({ url }, response, pass) =>
      name.test(url)
        ? response
            .setHeader('Content-Type', 'text/javascript')
            .end(`${code};${readFileSync(this.folder + url)}`)
        : pass();
  }

  /** The weights asked for since the last call, by their plain names' first two parts. */
  takeWeightRequests() {
    return this.requests
      .splice(0)
      .flatMap((path) => /([a-z.]+)\.[\da-f]{16}\b.*\.(safetensors|deflate)/.exec(path)?.[1] ?? [])
      .sort();
  }
}

export const test = base.extend<{ serve: (folder: string) => Promise<Site>; site: Site }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  serve: async ({}, use) => {
    const closers = [];
    await use(async (folder) => {
      const site = new Site();
      closers.push(await site.listen(folder));
      return site;
    });
    for (const close of closers) close();
  },
  /** Hosts the library, without the headers that allow threads. The page is open at its blank front. */
  site: async ({ serve, page }, use) => {
    const site = await serve('dist/lib');
    site.html = '<body>';
    await page.goto(site.url);
    await use(site);
  },
});
