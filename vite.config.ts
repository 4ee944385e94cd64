import { defineConfig, type Plugin } from 'vite';
import { BASE_ROUTE, sendBase } from './src/node/hosting.ts';
import { CONTENT_POLICY, ISOLATION_HEADERS } from './src/policy.ts';
import { hashedWeights } from './vite.weights.ts';

const baseBackbone: Plugin = {
  name: 'base-backbone',
  configureServer: ({ middlewares }) => void middlewares.use(BASE_ROUTE, sendBase),
};

/** For hosts that send no headers. The development server's inline styles would break it. */
const contentPolicy: Plugin = {
  name: 'content-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}" />`,
    ),
};

export default defineConfig({
  base: './',
  plugins: [baseBackbone, contentPolicy, hashedWeights()],
  server: { headers: ISOLATION_HEADERS },
  worker: { format: 'es' },
  build: { outDir: 'dist/page', target: 'es2023' },
});
