import { labelHue } from '../text/label-hue.ts';

/** A see-through fill and a middling line suit any background, whether or not the page declares a dark scheme. */
export function labelColours(label: string): { fill: string; line: string } {
  const hue = labelHue(label);
  return { fill: `oklch(0.7 0.15 ${hue} / 0.22)`, line: `oklch(0.66 0.15 ${hue})` };
}
