import { createReadStream, statSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream';
import { BASE_HASHED_NAME } from '../tagger/base-files.ts';
import { basePath } from './base-weights.ts';

export const BASE_ROUTE = `/weights/${BASE_HASHED_NAME}`;

/** The base backbone lives in the user's cache, outside the built page, once `weights base` has put it there. */
export function sendBase(request: IncomingMessage, response: ServerResponse): void {
  const stats = statSync(basePath(), { throwIfNoEntry: false });
  if (!stats) return void response.writeHead(404).end('Run: zhuanming weights base');
  const headers = {
    'Content-Type': 'application/octet-stream',
    'Cache-Control': 'no-cache',
    ETag: `"${stats.size}-${stats.mtimeMs}"`,
  };
  if (request.headers['if-none-match'] === headers.ETag) return void response.writeHead(304, headers).end();
  response.writeHead(200, { ...headers, 'Content-Length': stats.size });
  pipeline(createReadStream(basePath()), response, () => undefined);
}
