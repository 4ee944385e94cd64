// What any server of the page must add to its files.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { backboneFile } from '../tagger/catalogue.ts';

/** Browsers allow WebAssembly threads only on a page that is isolated like this. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export const BASE_ROUTE = `/weights/${backboneFile('base')}`;

/** The base backbone lives in the user's cache, outside the built page. */
export async function sendBase(
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { size, mtimeMs } = await stat(path);
  const headers = {
    'Content-Type': 'application/octet-stream',
    'Cache-Control': 'no-cache',
    ETag: `"${size}-${mtimeMs}"`,
  };
  if (request.headers['if-none-match'] === headers.ETag) return void response.writeHead(304, headers).end();
  await pipeline(createReadStream(path), response.writeHead(200, { ...headers, 'Content-Length': size }));
}
