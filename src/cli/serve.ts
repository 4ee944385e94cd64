import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Command } from 'commander';
import { LIBRARY_FOLDER } from '../node/built-in-weights.ts';
import { BASE_ROUTE, sendBase } from '../node/hosting.ts';
import { packageFile } from '../node/package-files.ts';
import { headersFor } from '../policy.ts';
import { wholeNumber } from './options.ts';

export const serveCommand = new Command('serve')
  .description('serve the page to this machine only')
  .option('--port <n>', 'the port; 0 takes any free one', wholeNumber(0, 65535), 4173)
  .option('--open', 'open it in the browser')
  .action(async (flags: { port: number; open?: boolean }) => {
    const { default: sirv } = await import('sirv');
    // `dev` looks files up on each request, so a rebuild needs no restart.
    const [sendPage, sendLibrary] = [packageFile('dist/page'), LIBRARY_FOLDER].map((folder) =>
      sirv(folder, { dev: true, etag: true }),
    );
    const server = createServer((request, response) => {
      for (const [name, value] of Object.entries(headersFor(request.url ?? '')))
        response.setHeader(name, value);
      if (request.url === BASE_ROUTE) sendBase(request, response);
      // An installed package has the weights only once, with the library.
      else sendPage(request, response, () => sendLibrary(request, response));
    });
    await once(server.listen(flags.port, '127.0.0.1'), 'listening').catch((cause: Error) => {
      throw new Error(`Could not use port ${flags.port} (${cause.message}). Choose another with --port.`, {
        cause,
      });
    });

    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    console.log(`Zhuanming is at ${url}`);
    if (flags.open) await (await import('open')).default(url);
  });
