// A first visit on a slow link and a slow processor. Usage: npx tsx bench/slow-visit.ts
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { launchChromium } from './browser.ts';
import { median } from './figures.ts';

const BYTES_A_MS = 10e6 / 8 / 1000;
const LATENCY_MS = 40;
const CPU_SLOWDOWN = 4;
const PACKET = 8192;
const VISITS = 3;
const TEXT_TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

/** When the line, which all responses share, is next free. The browser's own throttle passes workers by. */
let lineFreeAt = 0;

// A plain static host: it compresses text, and sends no isolation headers.
const server = createServer(async ({ url }, response) => {
  const path = `dist/page${url === '/' ? '/index.html' : url}`;
  if (!existsSync(path)) return response.writeHead(404).end();
  const type = TEXT_TYPES[extname(path)];
  const body = type ? gzipSync(readFileSync(path)) : readFileSync(path);
  await setTimeout(LATENCY_MS);
  response.writeHead(200, type ? { 'Content-Type': type, 'Content-Encoding': 'gzip' } : {});
  for (let sent = 0; sent < body.length && !response.destroyed; sent += PACKET) {
    const packet = body.subarray(sent, sent + PACKET);
    // A timer that fires a little late must not slow the line.
    lineFreeAt = Math.max(lineFreeAt, performance.now() - 5) + packet.length / BYTES_A_MS;
    await setTimeout(Math.max(lineFreeAt - performance.now(), 0));
    response.write(packet);
  }
  return response.end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const browser = await launchChromium('wasm');
const times: number[] = [];
while (times.length < VISITS) {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  const began = performance.now();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.waitForFunction(() =>
    document
      .querySelector('zm-app')
      ?.shadowRoot?.querySelector('zm-editor')
      ?.shadowRoot?.querySelector('mark'),
  );
  times.push(Math.round(performance.now() - began));
  await page.close();
}
console.log(`To the first highlight: ${median(times)} ms, the median of ${times.join(', ')}`);
await browser.close();
server.close().closeAllConnections();
