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

/** Less data needs more passes over it, and more noise against learning it by heart. */
export function defaultSettings(sentences: number): TrainSettings {
  const large = sentences > 20_000;
  return {
    epochs: large ? 8 : 15,
    batchSize: sentences < 500 ? 8 : 32,
    learningRate: 0.002,
    dropout: large ? 0.2 : 0.4,
    weightDecay: 0.05,
    augment: Math.min(4 * sentences, 3072),
    seed: 1,
  };
}
