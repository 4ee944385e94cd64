import { Command } from 'commander';

export const redactCommand = new Command('redact');
