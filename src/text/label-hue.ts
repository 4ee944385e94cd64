/** OKLCH hues of the built-in labels, in a legend's order. */
export const HUES = new Map([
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
