import { remember } from '../remember.ts';
import { HUES } from '../text/label-hue.ts';
import type { Messages } from './locale/en.ts';
import type { ModelChoice } from './models.ts';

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
