import { MATMULS, type MatmulVariant } from './matmul.ts';
import type { Trial } from './trials.ts';

/** The time in milliseconds. */
export type Clock = () => number;

/** Long beside a read-back and a browser's coarse clock, and short beside a driver's watchdog. */
const TIMING_MS = 4;
const MOST_REPEATS = 256;
const TIMINGS = 3;
/** A rival that takes this many times as long as the variant in use is not timed again. */
const HOPELESS = 2;
/** Factors on each time: noise must not bring a change, and rounding must pay for itself. */
const RIVAL_HANDICAP = 1.05;
const ROUNDING_HANDICAP = 1.2;

/** The fastest variant that computes correctly. Nothing else may be submitted meanwhile. */
export async function race(inUse: Trial, rivals: Trial[], now: Clock): Promise<MatmulVariant> {
  // These runs also warm each pipeline up, and wait out the batches that were on their way.
  const correct: Trial[] = [];
  for (const rival of rivals) if (await rival.agrees()) correct.push(rival);
  if (!correct.length) return inUse.variant;

  let repeats = 1;
  const time = async (trial: Trial): Promise<number> => {
    const start = now();
    await trial.run(repeats);
    return now() - start;
  };
  while (repeats < MOST_REPEATS && (await time(inUse)) < TIMING_MS) repeats *= 2;

  // In turns, so that a GPU which speeds up or throttles does so for all. Other work can only add to a time.
  const entrants = [inUse, ...correct].map((trial) => ({ trial, best: Infinity }));
  for (let turn = 0; turn < TIMINGS; turn++) {
    for (const entrant of entrants) {
      if (turn > 0 && entrant.best > HOPELESS * entrants[0].best) continue;
      entrant.best = Math.min(entrant.best, await time(entrant.trial));
    }
  }

  const score = ({ trial, best }: (typeof entrants)[number]): number =>
    best * (trial === inUse ? 1 : RIVAL_HANDICAP) * (MATMULS[trial.variant].packed ? ROUNDING_HANDICAP : 1);
  return entrants.reduce((winner, entrant) => (score(entrant) < score(winner) ? entrant : winner)).trial
    .variant;
}
