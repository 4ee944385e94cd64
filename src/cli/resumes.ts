import { Command } from 'commander';

export const resumesCommand = new Command('resumes');
