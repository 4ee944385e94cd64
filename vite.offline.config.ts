// The service worker. It lists the built page's files, so it is built after them.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vite';
import { weightPins } from './vite.weights.ts';

const PAGE = 'dist/page';
const SCRIPT = 'service-worker.js';

const hashOf = (contents: string | Buffer): string => createHash('sha256').update(contents).digest('base64');

const html = readFileSync(`${PAGE}/index.html`, 'utf8');
const paths = ['', 'assets/'].flatMap((folder) =>
  readdirSync(`${PAGE}/${folder}`, { withFileTypes: true })
    .filter((entry) => entry.isFile() && !['index.html', SCRIPT].includes(entry.name))
    .map(({ name }) => folder + name),
);
const files = Object.fromEntries(
  paths.map((path) => [path, `sha256-${hashOf(readFileSync(`${PAGE}/${path}`))}`]),
);
const entry = /assets\/[\w-]+\.js/.exec(html)?.[0];

export default defineConfig(async () => ({
  publicDir: false as const,
  define: { APP: { version: hashOf(html + JSON.stringify(files)), entry, files, pins: await weightPins() } },
  build: {
    outDir: PAGE,
    emptyOutDir: false,
    target: 'es2023',
    rolldownOptions: {
      input: 'src/service-worker/main.ts',
      output: { format: 'iife' as const, entryFileNames: SCRIPT },
    },
  },
}));
