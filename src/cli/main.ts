#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json';
import { assetsCommand } from './assets.ts';
import { convertCommand } from './convert.ts';
import { evalCommand } from './eval.ts';
import { redactCommand } from './redact.ts';
import { restoreCommand } from './restore.ts';
import { resumesCommand } from './resumes.ts';
import { serveCommand } from './serve.ts';
import { tagCommand } from './tag.ts';
import { tokensCommand } from './tokens.ts';
import { trainCommand } from './train.ts';
import { weightsCommand } from './weights.ts';

const program = new Command('zhuanming')
  .description('Chinese named-entity recognition on your own machine')
  .version(version);
for (const command of [
  tagCommand,
  resumesCommand,
  redactCommand,
  restoreCommand,
  evalCommand,
  trainCommand,
  convertCommand,
  tokensCommand,
  weightsCommand,
  serveCommand,
  assetsCommand,
])
  program.addCommand(command);

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`zhuanming: ${(error as Error).message}`);
  process.exit(1);
}
