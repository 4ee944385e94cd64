import type { Stretch } from './span.ts';

/** Of stretches that overlap, keeps the longer, and of equals the first given. Returns them in the text's order. */
export function keepLongest<S extends Stretch>(stretches: S[], onLoss?: (loser: S, winner: S) => void): S[] {
  const owners = new Map<number, S>();
  const claim = (stretch: S): boolean => {
    // An earlier one is at least as long, so it cannot overlap without covering an edge.
    const winner = owners.get(stretch.start) ?? owners.get(stretch.end - 1);
    if (winner) onLoss?.(stretch, winner);
    else for (let at = stretch.start; at < stretch.end; at++) owners.set(at, stretch);
    return !winner;
  };
  return stretches
    .toSorted((a, b) => b.end - b.start - (a.end - a.start))
    .filter(claim)
    .sort((a, b) => a.start - b.start);
}
