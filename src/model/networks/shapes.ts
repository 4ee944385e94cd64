import type { Linear } from '../ops.ts';

/** A weight's place in a network: enough to check a file against, or to initialise from. */
export interface Slot {
  shape: number[];
}

export function slot(...shape: number[]): Slot {
  return { shape };
}

export function linearSlots(inputs: number, outputs: number): Linear<Slot> {
  return { weight: slot(outputs, inputs), bias: slot(outputs) };
}
