// Prints the tables from the results that papers.mk has so far. Usage: papers-tables.ts WORK
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../src/train/score.ts';
import { tablesOf } from './papers-results.ts';

const [work] = process.argv.slice(2);

console.log(
  tablesOf((corpus, architecture) => {
    const folder = join(work, corpus);
    return (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => name.startsWith(`${architecture}.`) && name.endsWith('.json'))
      .map((name) => (JSON.parse(readFileSync(join(folder, name), 'utf8')) as Report).overall.f1);
  }),
);
