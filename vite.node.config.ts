import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: { cli: 'src/cli/main.ts', index: 'src/node/index.ts', thread: 'src/node/thread.ts' },
    },
  },
});
