import { remember } from '../remember.ts';
import type { Messages } from './locale/en.ts';
import type { ModelChoice } from './models.ts';

/** OKLCH hues, in the legend's order. */
const HUES = new Map([
  ['PER', 25],
  ['NAME', 25],
  ['LOC', 150],
  ['ORG', 255],
  ['TITLE', 85],
  ['EDU', 305],
  ['PRO', 200],
  ['CONT', 345],
  ['RACE', 118],
]);

/** Spreads labels that differ by one letter far apart on the colour wheel. */
const GOLDEN_ANGLE = 137;

export function labelHue(label: string): number {
  return (
    HUES.get(label) ??
    [...label].reduce((hue, char) => (hue * 31 + char.charCodeAt(0) * GOLDEN_ANGLE) % 360, 0)
  );
}

/** Each label once: the built-in ones in their usual order, then the others as given. */
export function orderLabels(labels: string[]): string[] {
  return [...new Set([...[...HUES.keys()].filter((label) => labels.includes(label)), ...labels])];
}

export interface LabelNames {
  /** Short enough to stand over a highlight. */
  short(label: string): string;
  /** For the legend. */
  full(label: string): string;
}

const namesMade = new Map<string, LabelNames>();

/** The same arguments give the same object, so that elements redraw only when the names change. */
export function labelNames(messages: Messages, model: ModelChoice): LabelNames {
  const full = (label: string): string =>
    // The resume corpus marks no place but a person's native one.
    model === 'resume' && label === 'LOC' ? messages.nativePlace : (messages.labels.get(label) ?? label);
  return remember(namesMade, `${messages.languageTag} ${model}`, () => ({
    full,
    short: (label) => (messages.labelsAreShort ? full(label) : label),
  }));
}
