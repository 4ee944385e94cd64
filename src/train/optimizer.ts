import type { AdamStep } from '../model/engines/training.ts';

const [BETA1, BETA2] = [0.9, 0.999];
const LARGEST_GRADIENT_NORM = 5;

/** AdamW with clipped gradients, at a step counted from 1. A head is saved with the weights' running average. */
export function adamStep(step: number, learningRate: number, weightDecay: number): AdamStep {
  return {
    largestNorm: LARGEST_GRADIENT_NORM,
    rate: (learningRate * Math.sqrt(1 - BETA2 ** step)) / (1 - BETA1 ** step),
    shrink: 1 - learningRate * weightDecay,
    beta1: BETA1,
    beta2: BETA2,
    // The average spans about the last tenth of the steps so far.
    averageKeep: (step - 1) / (step + 9),
  };
}
