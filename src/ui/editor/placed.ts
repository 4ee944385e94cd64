import { RangeSet, RangeValue } from '@codemirror/state';
import type { Stretch } from '../../text/span.ts';

/** Holds a stretch in a `RangeSet`, which moves it with each edit. */
class Placed<S> extends RangeValue {
  constructor(readonly stretch: S) {
    super();
  }

  // Text typed at either edge stays outside.
  override startSide = 1;
  override endSide = -1;
}

export type Stretches<S extends Stretch> = RangeSet<Placed<S>>;

export function placed<S extends Stretch>(stretches: S[]): Stretches<S> {
  return adding(RangeSet.empty as Stretches<S>, stretches);
}

export function adding<S extends Stretch>(set: Stretches<S>, stretches: S[]): Stretches<S> {
  const add = stretches.map((stretch) => new Placed(stretch).range(stretch.start, stretch.end));
  return set.update({ add, sort: true });
}

/** Drops those that overlap a stretch. An empty one overlaps what it lies strictly inside. */
export function without<S extends Stretch>(set: Stretches<S>, { start, end }: Stretch): Stretches<S> {
  return set.update({ filterFrom: start, filterTo: end, filter: (from, to) => to <= start || from >= end });
}

/** Those that overlap a stretch, or all, in order and at their present offsets. */
export function overlapping<S extends Stretch>(
  set: Stretches<S>,
  { start, end }: Stretch = { start: 0, end: Infinity },
): S[] {
  const found: S[] = [];
  if (!set.size) return found;
  for (const cursor = set.iter(start); cursor.value && cursor.from < end; cursor.next()) {
    if (cursor.to > start) found.push({ ...cursor.value.stretch, start: cursor.from, end: cursor.to });
  }
  return found;
}

export function sameStretch(a: Stretch, b: Stretch): boolean {
  return a.start === b.start && a.end === b.end;
}
