import { defineConfig, type Plugin } from 'vite';
import { BASE_ROUTE, ISOLATION_HEADERS, sendBase } from './src/node/hosting.ts';

const baseBackbone: Plugin = {
  name: 'base-backbone',
  configureServer: ({ middlewares }) => void middlewares.use(BASE_ROUTE, sendBase),
};

export default defineConfig({
  base: './',
  plugins: [baseBackbone],
  server: { headers: ISOLATION_HEADERS },
  worker: { format: 'es' },
  build: {
    outDir: 'dist/page',
    target: 'es2023',
    rolldownOptions: {
      // The library is a second entry, under a fixed name, so that other pages can import it.
      input: { page: 'index.html', zhuanming: 'src/index.ts' },
      preserveEntrySignatures: 'exports-only',
      output: {
        entryFileNames: ({ name }) => (name === 'zhuanming' ? '[name].js' : 'assets/[name]-[hash].js'),
      },
    },
  },
});
