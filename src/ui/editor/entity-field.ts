import {
  type ChangeSet,
  type EditorState,
  RangeSet,
  RangeValue,
  StateEffect,
  StateField,
} from '@codemirror/state';
import type { Entity } from '../../text/span.ts';

/** An entity survives a correction inside it until the next result, but not a paste longer than this. */
const MAX_GROWTH = 24;

class EntityRange extends RangeValue {
  constructor(readonly entity: Entity) {
    super();
  }

  // Text typed at either edge stays outside.
  override startSide = 1;
  override endSide = -1;
}

interface Replacement {
  entities: Entity[];
  from: number;
  to: number;
}

/** Replaces the entities between `from` and `to`, and any others that the new ones would overlap. */
export const replaceEntities = StateEffect.define<Replacement>();

function replace(ranges: RangeSet<EntityRange>, { entities, from, to }: Replacement): RangeSet<EntityRange> {
  const limit = Math.max(to, entities.at(-1)?.end ?? 0);
  const earliest = Math.min(from, entities.at(0)?.start ?? from);
  return ranges.update({
    filterFrom: earliest,
    filterTo: limit,
    filter: (start, end) => end <= earliest || start >= limit,
    add: entities.map((entity) => new EntityRange(entity).range(entity.start, entity.end)),
  });
}

function follow(ranges: RangeSet<EntityRange>, changes: ChangeSet): RangeSet<EntityRange> {
  let mapped = ranges.map(changes);
  changes.iterChangedRanges((_fromBefore, _toBefore, filterFrom, filterTo) => {
    mapped = mapped.update({
      filterFrom,
      filterTo,
      filter: (start, end, { entity }) => end - start <= entity.text.length + MAX_GROWTH,
    });
  });
  return mapped;
}

/** The text's entities. They move with each edit, so that they stay in place until the next result. */
export const entityField = StateField.define<RangeSet<EntityRange>>({
  create: () => RangeSet.empty as RangeSet<EntityRange>,
  update: (ranges, { changes, effects }) =>
    effects.reduce(
      (current, effect) => (effect.is(replaceEntities) ? replace(current, effect.value) : current),
      follow(ranges, changes),
    ),
});

/** The entities that touch a stretch of the text, in order and at their present offsets. */
export function entitiesIn(state: EditorState, from = 0, to = state.doc.length): Entity[] {
  const entities: Entity[] = [];
  for (const cursor = state.field(entityField).iter(from); cursor.value && cursor.from <= to; cursor.next()) {
    entities.push({ ...cursor.value.entity, start: cursor.from, end: cursor.to });
  }
  return entities;
}
