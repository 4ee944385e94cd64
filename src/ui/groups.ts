import type { Entity } from '../text/span.ts';

/** All the mentions of one text under one label. */
export interface EntityGroup {
  key: string;
  text: string;
  label: string;
  count: number;
  /** The mean of the mentions' scores. */
  score: number;
}

export function groupKey({ label, text }: Entity): string {
  return `${label}\n${text}`;
}

/** The most mentioned come first; equals keep the order of the text. */
export function groupEntities(entities: Entity[]): EntityGroup[] {
  const groups = new Map<string, EntityGroup>();
  for (const entity of entities) {
    const key = groupKey(entity);
    const group = groups.get(key);
    if (group) group.score += (entity.score - group.score) / ++group.count;
    else groups.set(key, { key, text: entity.text, label: entity.label, count: 1, score: entity.score });
  }
  return [...groups.values()].sort((a, b) => b.count - a.count);
}

export function mentionsByLabel(groups: EntityGroup[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { label, count } of groups) counts.set(label, (counts.get(label) ?? 0) + count);
  return counts;
}
