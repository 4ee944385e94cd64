/** The picker's choices, and the built-in models that each one runs. */
export const MODELS = {
  general: ['general'],
  resume: ['resume'],
  all: ['general', 'resume'],
} satisfies Record<string, string[]>;

export type ModelChoice = keyof typeof MODELS;

export const MODEL_CHOICES = Object.keys(MODELS) as ModelChoice[];

/** With both models on, a person would otherwise be NAME or PER according to which model was surer. */
export function shownLabel(label: string, model: ModelChoice): string {
  return model === 'all' && label === 'NAME' ? 'PER' : label;
}
