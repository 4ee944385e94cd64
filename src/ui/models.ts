import type { BackboneName } from '../tagger/catalogue.ts';

/** The picker's built-in choices, and the models that each one runs. */
export const MODELS = {
  general: ['general'],
  resume: ['resume'],
  all: ['general', 'resume'],
  lite: ['lite'],
} satisfies Record<string, string[]>;

export type BuiltInChoice = keyof typeof MODELS;

/** A built-in choice, or the key of one of the user's heads. */
export type ModelChoice = string;

export const BUILT_IN_CHOICES = Object.keys(MODELS) as BuiltInChoice[];

export function isBuiltIn(choice: ModelChoice): choice is BuiltInChoice {
  return Object.hasOwn(MODELS, choice);
}

/** What a head names its backbone by. With these the page can refuse a head before it loads anything. */
export const BACKBONE_IDS: Record<BackboneName, string> = { compact: 'compact-e58cb681', base: 'base-1' };

export function backboneNamed(id: string): BackboneName | undefined {
  return (Object.keys(BACKBONE_IDS) as BackboneName[]).find((name) => BACKBONE_IDS[name] === id);
}

/** With both models on, a person would otherwise be NAME or PER according to which model was surer. */
export function shownLabel(label: string, model: ModelChoice): string {
  return model === 'all' && label === 'NAME' ? 'PER' : label;
}
