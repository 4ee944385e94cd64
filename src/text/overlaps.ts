import type { Stretch } from './span.ts';

/** Of stretches that overlap, keeps the longer, and of equals the first given. Returns them in the text's order. */
export function keepLongest<S extends Stretch>(stretches: S[], onLoss?: (loser: S, winner: S) => void): S[] {
  const from = stretches.reduce((least, { start }) => Math.min(least, start), Infinity);
  const to = stretches.reduce((most, { end }) => Math.max(most, end), 0);
  // For each offset, its owner's place among the winners, from 1.
  const owners = new Uint32Array(Math.max(to - from, 0));
  const winners: S[] = [];
  for (const stretch of stretches.toSorted((a, b) => b.end - b.start - (a.end - a.start))) {
    const [start, end] = [stretch.start - from, stretch.end - from];
    // An earlier one is at least as long, so it cannot overlap without covering an edge.
    const owner = owners[start] || owners[end - 1];
    if (owner) onLoss?.(stretch, winners[owner - 1]);
    else owners.fill(winners.push(stretch), start, end);
  }
  return winners.sort((a, b) => a.start - b.start);
}
