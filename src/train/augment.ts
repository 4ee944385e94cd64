// Altered copies of training sentences, for what corpora lack: new names, rare characters and blanks.
import type { Document, Span } from '../text/span.ts';
import type { Random } from './random.ts';

/** A Han character that no vocabulary holds. */
const RARE = '𠀀';

const CHANCES = { otherMention: 0.5, rareCharacter: 0.08, blanks: 0.4, blankAtEdge: 0.3, blankInside: 0.15 };

export function augment<Source extends Document>(
  sentences: Source[],
  count: number,
  random: Random,
): Source[] {
  const sources = random.shuffled(sentences.filter(({ entities }) => entities.length));
  // Distinct mentions, so that a rare name is drawn as often as a common one.
  const distinct = new Map<string, Set<string>>();
  for (const { text, entities } of sources) {
    for (const { start, end, label } of entities) {
      distinct.set(label, (distinct.get(label) ?? new Set()).add(text.slice(start, end)));
    }
  }
  const mentions = new Map(Array.from(distinct, ([label, texts]) => [label, [...texts]]));
  return Array.from({ length: sources.length && count }, (_, i) =>
    alter(sources[i % sources.length], mentions, random),
  );
}

function alter<Source extends Document>(
  source: Source,
  mentions: Map<string, string[]>,
  random: Random,
): Source {
  const spaced = random.chance(CHANCES.blanks);
  const entities: Span[] = [];
  let text = '';
  let position = 0;
  for (const { start, end, label } of source.entities) {
    const gap = source.text.slice(position, start);
    text += spaced ? withBlanks(gap, random) : gap;

    const original = source.text.slice(start, end);
    const characters = Array.from(
      random.chance(CHANCES.otherMention) ? random.pick(mentions.get(label) ?? [original]) : original,
    );
    if (characters.length > 1 && random.chance(CHANCES.rareCharacter))
      characters[1 + random.below(characters.length - 1)] = RARE;
    // Lists pad a name of two characters to the width of three.
    const padded = spaced && characters.length === 2 && random.chance(CHANCES.blankInside);
    const mention = characters.join(padded ? ' ' : '');

    entities.push({ start: text.length, end: text.length + mention.length, label });
    text += mention;
    position = end;
  }
  const rest = source.text.slice(position);
  return { ...source, text: text + (spaced ? withBlanks(rest, random) : rest), entities };
}

/** The text between entities as people type it, with blanks for commas and around names. */
function withBlanks(gap: string, random: Random): string {
  const edge = (): string => (random.chance(CHANCES.blankAtEdge) ? ' ' : '');
  return edge() + gap.replace(/[、，]/g, (comma) => (random.chance(0.7) ? ' ' : comma)) + edge();
}
