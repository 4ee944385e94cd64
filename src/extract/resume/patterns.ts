/** An alternation of blank-separated words or small patterns, the longest first. */
export function anyOf(words: string): string {
  return `(?:${wordsOf(words).join('|')})`;
}

export function wordsOf(words: string): string[] {
  return words
    .trim()
    .split(/\s+/)
    .sort((a, b) => b.length - a.length);
}

export const containing = (words: string): RegExp => new RegExp(anyOf(words), 'iu');
export const endingWith = (words: string): RegExp => new RegExp(`${anyOf(words)}$`, 'iu');
export const startingWith = (words: string): RegExp => new RegExp(`^${anyOf(words)}`, 'iu');
export const exactly = (words: string): RegExp => new RegExp(`^${anyOf(words)}$`, 'iu');

export const HAN = String.raw`\p{sc=Han}`;

export function everywhere({ source, flags }: RegExp): RegExp {
  return new RegExp(source, `${flags}g`);
}

/** For `replace`, where offsets must hold. */
export const filledWith =
  (filler: string) =>
  (found: string): string =>
    filler.repeat(found.length);
