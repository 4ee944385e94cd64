import { defineConfig, type Plugin } from 'vite';
import { BASE_ROUTE, ISOLATION_HEADERS, sendBase } from './src/node/hosting.ts';
import { hashedWeights } from './vite.weights.ts';

const baseBackbone: Plugin = {
  name: 'base-backbone',
  configureServer: ({ middlewares }) => void middlewares.use(BASE_ROUTE, sendBase),
};

export default defineConfig({
  base: './',
  plugins: [baseBackbone, hashedWeights()],
  server: { headers: ISOLATION_HEADERS },
  worker: { format: 'es' },
  build: { outDir: 'dist/page', target: 'es2023' },
});
