import { Argument, Command } from 'commander';
import { basePath, ensureBase, fetchBase } from '../node/base-weights.ts';
import { withDownloadBar } from './progress.ts';

export const weightsCommand = new Command('weights')
  .description('fetch, check and quantize a backbone, and print where it is kept')
  .addArgument(new Argument('<backbone>').choices(['base']))
  .option('--force', 'fetch it again, even if it is there')
  .action(async (_backbone: string, { force }: { force?: boolean }) => {
    await withDownloadBar<unknown>((onProgress) => (force ? fetchBase : ensureBase)({ onProgress }));
    console.log(basePath());
  });
