export interface TrainSettings {
  epochs: number;
  /** Sentences in a step. */
  batchSize: number;
  /** The peak, reached after a warm-up and followed by a straight fall to zero. */
  learningRate: number;
  dropout: number;
  weightDecay: number;
  /** How many altered copies of training sentences to add. */
  augment: number;
  seed: number;
}

/** About as many steps as a head needs to settle. Far more, on little data, and it learns the labelling's slips. */
const ENOUGH_STEPS = 800;

/** Less data needs more noise and more decay against being learnt by heart. */
export function defaultSettings(sentences: number, fromHead: boolean): TrainSettings {
  const common = { augment: Math.min(4 * sentences, 3072), batchSize: sentences < 500 ? 8 : 32, seed: 1 };
  if (sentences > 20_000)
    return { ...common, epochs: 8, learningRate: 0.002, dropout: 0.3, weightDecay: 0.1 };
  const epochs = Math.ceil((ENOUGH_STEPS * common.batchSize) / (sentences + common.augment));
  return {
    ...common,
    epochs: Math.min(Math.max(epochs, 4), 20),
    ...(fromHead
      ? { learningRate: 0.001, dropout: 0.3, weightDecay: 0 }
      : { learningRate: 0.003, dropout: 0.5, weightDecay: 0.5 }),
  };
}

/** Those of Zhao et al. 2021, which gives no number of epochs. */
export const PAPER_SETTINGS: Partial<TrainSettings> = {
  batchSize: 32,
  learningRate: 0.01,
  dropout: 0.5,
  weightDecay: 0,
  augment: 0,
};
