import { chmod } from 'node:fs/promises';
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  // npm marks the command as executable only when it links it, and each build writes a new file.
  plugins: [{ name: 'executable', writeBundle: () => chmod('dist/node/cli.js', 0o755) }],
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        index: 'src/node/index.ts',
        thread: 'src/node/thread.ts',
        reader: 'src/node/reader-thread.ts',
      },
    },
  },
});
