import kernels from '../../dist/kernels.wasm?url';
import { browserPlatform } from '../../src/worker/platform.ts';
import thread from '../../src/worker/thread.ts?worker&url';
import { trainToyHead } from './toy-task.ts';

// The task brings its own weights.
const locations = { page: location.href, kernels, thread, weights: { folder: '', files: {} } };

trainToyHead(browserPlatform(locations)).then(
  ({ found }) => postMessage(found),
  (error) => postMessage(String(error)),
);
