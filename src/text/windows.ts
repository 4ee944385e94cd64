/** The network reads a sentence's tokens `from` to `to`, and its scores count for `keepFrom` to `keepTo`. */
export interface Window {
  from: number;
  to: number;
  keepFrom: number;
  keepTo: number;
}

/** The most tokens in a window, leaving room for [CLS] and [SEP]. */
const WINDOW_TOKENS = 126;

/** Context that a kept token has on the side of a forced cut. */
const MARGIN = 20;

/**
 * Covers a sentence with as few windows as will do. Each token is kept by exactly one, and the sentence is
 * decoded whole from the kept scores, so an entity may cross any number of cuts.
 */
export function windowsOf(tokens: number): Window[] {
  if (tokens <= WINDOW_TOKENS) return tokens ? [{ from: 0, to: tokens, keepFrom: 0, keepTo: tokens }] : [];
  const inner = tokens - 2 * MARGIN;
  const count = Math.ceil(inner / (WINDOW_TOKENS - 2 * MARGIN));
  return Array.from({ length: count }, (_, i) => {
    const from = Math.floor((i * inner) / count);
    const to = Math.floor(((i + 1) * inner) / count) + 2 * MARGIN;
    return { from, to, keepFrom: i ? from + MARGIN : 0, keepTo: i + 1 < count ? to - MARGIN : tokens };
  });
}

/** The rows that a window takes in a batch, [CLS] and [SEP] included. */
export function sequenceLength({ from, to }: Window): number {
  return to - from + 2;
}

/** The rows that a window's kept tokens have in a batch where its [CLS] is at `firstRow`. */
export function keptRows({ from, keepFrom, keepTo }: Window, firstRow: number): [start: number, end: number] {
  return [firstRow + 1 + keepFrom - from, firstRow + 1 + keepTo - from];
}
