import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, zhuanming } from './run.ts';

const mirrors: [string, RequestListener, string][] = [
  ['other bytes', (_, response) => response.end('not the vocabulary'), 'arrived damaged'],
  ['a refusal', (_, response) => response.writeHead(403).end(), 'the server answered 403'],
  [
    'a login page',
    (_, response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end('<p>'),
    'a web page',
  ],
  [
    'half a file',
    (_, response) => response.writeHead(200, { 'Content-Length': 9 }).write('ab', () => response.destroy()),
    'Could not download',
  ],
];

test.each(mirrors)('a mirror that sends %s is named, and nothing is kept', async (_, answer, cause) => {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const env = {
    HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    ZHUANMING_CACHE: join(folder, 'cache'),
  };
  const { stderr, code } = await zhuanming(['weights', 'base'], '', env);
  server.close();
  expect(stderr).toContain(cause);
  expect(stderr).toContain(env.HF_ENDPOINT);
  expect(code).toBe(1);
  expect(existsSync(env.ZHUANMING_CACHE)).toBe(false);
});
