import { browserPlatform } from '../../src/worker/platform.ts';
import { trainToyHead } from './toy-task.ts';

trainToyHead(browserPlatform(location.href, 'weights/')).then(
  ({ found }) => postMessage(found),
  (error) => postMessage(String(error)),
);
