import * as v from 'valibot';
import type { Span } from '../text/span.ts';
import type { MarkedEntity } from './events.ts';

/** An entity computed elsewhere. Its other fields come back in events. */
export type GivenEntity = Span & Partial<MarkedEntity>;

/** Checks entities against their text, and puts them in order. */
export function checkEntities(given: unknown, text: string): MarkedEntity[] {
  const Offset = v.pipe(v.number(), v.integer(), v.minValue(0));
  const Entity = v.looseObject({
    start: Offset,
    end: Offset,
    label: v.pipe(v.string(), v.nonEmpty()),
    text: v.optional(v.string()),
    score: v.optional(v.number()),
  });
  const { success, output, issues } = v.safeParse(v.array(Entity), given);
  if (!success) {
    const place = ['entities', v.getDotPath(issues[0])].filter(Boolean).join('.');
    throw new TypeError(`${place}: ${issues[0].message}. Give a list of { start, end, label }.`);
  }
  let reached = 0;
  return output
    .sort((a, b) => a.start - b.start)
    .map((entity) => {
      const { start, end, label } = entity;
      const covered = text.slice(start, end);
      const refuse = (fault: string): never => {
        throw new RangeError(`The ${label} entity from ${start} to ${end} ${fault}.`);
      };
      if (end <= start) refuse('is empty');
      if (end > text.length) refuse(`ends past the text, whose length is ${text.length}`);
      if (start < reached) refuse('overlaps the one before it');
      if ((entity.text ?? covered) !== covered)
        refuse(`covers "${covered}", not "${entity.text}". Offsets count UTF-16 units in textContent`);
      reached = end;
      return { ...entity, text: covered };
    });
}
