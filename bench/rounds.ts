import { setTimeout } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import type { Contender } from './contenders.ts';
import type { Sample } from './corpus.ts';
import type { FirstResult, Opening, Timings } from './protocol.ts';
import type { Site } from './site.ts';

/** A new window keeps both cores busy with the browser's own controls, which no contender should pay for. */
const WINDOW_OPENING_MS = 1500;

/** One contender's turn in one round. */
export interface Visit extends FirstResult, Timings {
  /** Up to the first result. */
  bytesServed: number;
}

export interface Arena {
  browser: Browser;
  site: Site;
  sample: Sample;
}

/** The contenders take turns, one alive at a time, and each round reverses the order of the last. */
export async function runRounds(
  arena: Arena,
  contenders: Contender[],
  rounds: number,
): Promise<Map<Contender, Visit[]>> {
  const visits = new Map(contenders.map((contender): [Contender, Visit[]] => [contender, []]));
  const turns = [...visits];
  for (let round = 1; round <= rounds; round++) {
    for (const [contender, results] of turns.filter(([turn]) => visits.has(turn))) {
      console.error(`Round ${round} of ${rounds}: ${contender.name}`);
      try {
        results.push(await visit(arena, contender));
      } catch (error) {
        if (contender.role !== 'peer') throw error;
        // Not every runtime has every export's operators.
        console.error(`It is left out, since it failed: ${(error as Error).message}`);
        visits.delete(contender);
      }
    }
    turns.reverse();
  }
  if (![...visits.keys()].some(({ role }) => role === 'peer')) throw new Error('No peer could run.');
  return visits;
}

/** A new context starts cold: no cached files, no compiled code, no remembered sentences. */
async function visit({ browser, site, sample }: Arena, { setup }: Contender): Promise<Visit> {
  const context = await browser.newContext();
  try {
    const page = await context.newPage();
    await setTimeout(WINDOW_OPENING_MS);
    const opening: Opening = { setup, sentence: sample.first };
    const bytesBefore = site.bytesServed();
    await page.goto(`${site.url}?${encodeURIComponent(JSON.stringify(opening))}`);
    const firstResult = await page.evaluate(() => window.bench.firstResult());
    const bytesServed = site.bytesServed() - bytesBefore;
    const time = (workload: Sample['timed']) => page.evaluate((texts) => window.bench.time(texts), workload);
    await time(sample.warmUp);
    return { ...firstResult, bytesServed, ...(await time(sample.timed)) };
  } finally {
    await context.close();
  }
}
