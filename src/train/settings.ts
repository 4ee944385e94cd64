export interface TrainSettings {
  epochs: number;
  /** Sentences in a step. */
  batchSize: number;
  /** The peak, reached after a warm-up and followed by a straight fall to zero. */
  learningRate: number;
  dropout: number;
  weightDecay: number;
  /** How many altered copies of training sentences to add. With no backbone, each epoch has new ones. */
  augment: number;
  seed: number;
}

/** Below this, a head that training starts from is adjusted, and not learnt anew. */
export const FEW_SENTENCES = 2000;

/** Less data needs more noise and more decay against being learnt by heart. Decay would also wear an old head away. */
export function defaultSettings(sentences: number, fromHead: boolean): TrainSettings {
  const batchSize = sentences < 500 ? 8 : 32;
  const sized = (
    mostCopies: number,
    steps: number,
    fewestEpochs: number,
  ): Omit<TrainSettings, 'learningRate' | 'dropout' | 'weightDecay'> => {
    const augment = Math.min(4 * sentences, mostCopies);
    // Far more steps, on little data, and a head learns the labelling's slips.
    const epochs = Math.ceil((steps * batchSize) / (sentences + augment));
    return { augment, epochs: Math.min(Math.max(epochs, fewestEpochs), 20), batchSize, seed: 1 };
  };
  if (sentences > 20_000)
    return { ...sized(3072, 0, 8), learningRate: 0.002, dropout: 0.3, weightDecay: 0.1 };
  if (!fromHead) return { ...sized(1536, 800, 4), learningRate: 0.003, dropout: 0.5, weightDecay: 0.5 };
  if (sentences >= FEW_SENTENCES)
    return { ...sized(1536, 800, 4), learningRate: 0.002, dropout: 0.3, weightDecay: 0.1 };
  return { ...sized(384, 250, 3), learningRate: 0.001, dropout: 0.3, weightDecay: 0 };
}

/** With no backbone all must be learnt from the data, which takes more steps and larger ones. */
export function embeddingSettings(sentences: number, fromHead: boolean): TrainSettings {
  const usual = defaultSettings(sentences, fromHead);
  if (fromHead) return usual;
  const augment = Math.min(sentences, 16_384);
  if (sentences > 20_000)
    return { ...usual, augment, epochs: 12, learningRate: 0.008, dropout: 0.3, weightDecay: 0.05 };
  return { ...usual, augment, epochs: 20, learningRate: 0.01, dropout: 0.5, weightDecay: 0.1 };
}

/** Those of Zhao et al. 2021, which gives no number of epochs. */
export const PAPER_SETTINGS: Partial<TrainSettings> = {
  batchSize: 32,
  learningRate: 0.01,
  dropout: 0.5,
  weightDecay: 0,
  augment: 0,
};
