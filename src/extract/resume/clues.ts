export type Clue = [holds: boolean, weight: number];

export function weightOf(clues: Clue[]): number {
  return clues.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
}
