import { type ChangeSet, type EditorState, StateEffect, StateField } from '@codemirror/state';
import type { Entity, Stretch } from '../../text/span.ts';
import { adding, overlapping, placed, sameStretch, type Stretches, without } from './placed.ts';
import { reviewField } from './review-field.ts';

/** An entity survives a correction inside it until the next result, but not a paste longer than this. */
const MAX_GROWTH = 24;

interface Replacement {
  entities: Entity[];
  from: number;
  to: number;
}

/** Replaces the entities between `from` and `to`, and any others that the new ones would overlap. */
export const replaceEntities = StateEffect.define<Replacement>();

function replace(set: Stretches<Entity>, { entities, from, to }: Replacement): Stretches<Entity> {
  const start = Math.min(from, entities.at(0)?.start ?? from);
  const end = Math.max(to, entities.at(-1)?.end ?? 0);
  return adding(without(set, { start, end }), entities);
}

function follow(set: Stretches<Entity>, changes: ChangeSet): Stretches<Entity> {
  let mapped = set.map(changes);
  changes.iterChangedRanges((_fromBefore, _toBefore, filterFrom, filterTo) => {
    mapped = mapped.update({
      filterFrom,
      filterTo,
      filter: (start, end, { stretch }) => end - start <= stretch.text.length + MAX_GROWTH,
    });
  });
  return mapped;
}

/** The model's entities. They move with each edit, so that they stay in place until the next result. */
export const entityField = StateField.define<Stretches<Entity>>({
  create: () => placed([]),
  update: (set, { changes, effects }) =>
    effects.reduce(
      (current, effect) => (effect.is(replaceEntities) ? replace(current, effect.value) : current),
      follow(set, changes),
    ),
});

export interface ShownEntity extends Entity {
  /** Whether the user marked or accepted it. */
  own?: true;
}

/** The entities in a stretch of the text, or in all of it: the user's, and the model's wherever they said nothing. */
export function entitiesIn(state: EditorState, stretch?: Stretch): ShownEntity[] {
  const { entities, rejected, checked } = state.field(reviewField);
  const predicted = overlapping(state.field(entityField), stretch).filter(
    (entity) =>
      !overlapping(entities, entity).length &&
      !overlapping(checked, entity).length &&
      !overlapping(rejected, entity).some((other) => sameStretch(entity, other)),
  );
  const own = overlapping(entities, stretch).map((span): ShownEntity => ({
    ...span,
    text: state.sliceDoc(span.start, span.end),
    score: 1,
    own: true,
  }));
  return own.length ? [...own, ...predicted].sort((a, b) => a.start - b.start) : predicted;
}
