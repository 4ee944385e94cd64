// The library for other people's pages. Vite's own library mode would inline the weights.
import { posix } from 'node:path';
import { defineConfig } from 'vite';
import { hashedWeights } from './vite.weights.ts';

export default defineConfig({
  base: './',
  publicDir: false,
  plugins: [hashedWeights()],
  // Another project's bundler copies a worker's script without what it imports, so each is one file.
  worker: { format: 'es', rolldownOptions: { output: { codeSplitting: false } } },
  experimental: {
    // These scripts are small enough for another Vite to make data: URLs of them, which a strict policy blocks.
    renderBuiltUrl(file, { hostId }) {
      if (!/\/(thread|inflate-worker)-/.test(file)) return { relative: true };
      return {
        runtime: `new URL("./${posix.relative(posix.dirname(hostId), file)}?no-inline", import.meta.url).href`,
      };
    },
  },
  build: {
    outDir: 'dist/lib',
    target: 'es2023',
    reportCompressedSize: false,
    rolldownOptions: {
      input: { zhuanming: 'src/index.ts', offline: 'src/offline.ts' },
      preserveEntrySignatures: 'exports-only',
      output: { entryFileNames: '[name].js' },
    },
  },
});
