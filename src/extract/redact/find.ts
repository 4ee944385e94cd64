// Texts to their private details: the models' guesses, the rules, and then every other mention of what those found.
import type { Tagger, TagOptions, TagProgress } from '../../tagger/types.ts';
import type { Entity, Term } from '../../text/span.ts';
import { addressesIn, openAddressesIn } from './addresses.ts';
import { birthsIn } from './births.ts';
import { byStart, Coverage, united, type Detail, type DetailType, type Guess } from './details.ts';
import { certain, guessesOf } from './guesses.ts';
import { LIKELY } from './heads.ts';
import type { Key } from './key.ts';
import { isEnglish } from './latin.ts';
import { numbersIn } from './numbers.ts';
import { isCommon, trimmed } from './ordinary.ts';
import { organisationsIn, withEnding } from './organisations.ts';
import { textAt } from './patterns.ts';
import { listedWith, peopleIn } from './people.ts';
import { BLOT, plainOf, rejoined, replaced } from './plain.ts';
import type { Examined } from './replace.ts';
import { Roster } from './roster.ts';
import { columnsIn } from './tables.ts';

const likely = (guesses: Guess[]): Guess[] => guesses.filter(({ score }) => score >= LIKELY);

/** What the user has already called private. */
export interface Known {
  /** What it holds is hidden too. */
  key?: Key;
  /** Its people and organisations are hidden too. Its "never an entity" terms are ignored, since a miss is a leak. */
  dictionary?: Term[];
}

export interface FindOptions extends Known, Pick<TagOptions, 'signal'> {
  /** With the share of the work that is done. */
  onProgress?: (fraction: number) => void;
}

/** `tagger` comes from `openHeads`. What is found in one text is hidden in all. The result is for `chosen`. */
export async function findDetails(
  tagger: Pick<Tagger, 'tag'>,
  texts: string[],
  { key = {}, dictionary = [], signal, onProgress }: FindOptions = {},
): Promise<Examined[]> {
  const total = texts.reduce((sum, text) => sum + text.length, 0);
  const roster = new Roster(key, dictionary);
  const readings: { text: string; plain: string; guesses: Guess[] }[] = [];
  let finished = 0;
  for (const text of texts) {
    const plain = plainOf(text);
    // The model reads a line at a time, so it gets the text again with wrapped lines joined. Both go in one call,
    // in which a sentence that is the same in both costs nothing more.
    const joined = rejoined(text, plain).text;
    const both = joined === text ? text : `${text}\n${joined}`;
    const report = ({ done }: TagProgress): void =>
      onProgress?.((finished + (done / both.length) * text.length) / total);
    const { entities } = await tagger.tag(both, { signal, onProgress: report });
    finished += text.length;

    const guesses = guessesIn(plain, entities);
    // Even a faint one: a name that is hidden once and shown once is not hidden.
    for (const guess of guesses.toSorted((a, b) => b.score - a.score))
      roster.add(textAt(plain, guess), guess.type);
    readings.push({ text, plain, guesses });
  }
  return readings.map(({ text, plain, guesses }) => {
    // A brand may pass for a person in one sentence, and the surest guess speaks for all.
    const agreed = guesses.map((guess) => ({
      ...guess,
      type: roster.typeOf(textAt(plain, guess)) ?? guess.type,
    }));
    return { text, details: settled([...agreed, ...roster.mentionsIn(plain)], text.length) };
  });
}

/** The entities past the end of `plain` are those of its joined lines. */
function guessesIn(plain: string, entities: Entity[]): Guess[] {
  const codes = united(numbersIn(plain));
  const rest = replaced(plain, codes, ({ start, end }) => BLOT.repeat(end - start));
  const ownEntities = entities.filter(({ end }) => end <= plain.length);
  const names = namesIn(rest, ownEntities);

  const joined = rejoined(rest, plain);
  const offset = plain.length + 1;
  const joinedEntities = entities
    .filter(({ start }) => start >= offset)
    .map((entity) => ({ ...entity, start: entity.start - offset, end: entity.end - offset }));
  // A join may be false, so a doubtful name needs the text as it stands.
  const joinedNames = joined.text === rest ? [] : likely(namesIn(joined.text, joinedEntities));

  return [
    ...certain([...codes, ...columnsIn(plain), ...openAddressesIn(rest, names)]),
    ...names,
    // English wraps between words, so joining its lines only runs two together, unless at a hyphen.
    ...joinedNames
      .map((name) => joined.inWhole(name))
      .filter((name) => !isEnglish(name, plain) || /-\r?\n/.test(textAt(plain, name))),
  ];
}

function namesIn(plain: string, entities: Entity[]): Guess[] {
  const guesses = guessesOf(entities, plain);
  const of = (type: DetailType): Guess[] => guesses.filter((guess) => guess.type === type);
  const ruled = (names: Detail[]): Guess[] => certain(names.map((name) => trimmed(name, plain)));
  const named = peopleIn(plain).filter((name) => !isCommon(textAt(plain, name)));
  const people = [...of('person'), ...ruled(named)];
  const organisations = [...of('org'), ...ruled(organisationsIn(plain, likely(of('org'))))];
  return [
    ...people,
    ...organisations.map((name) => withEnding(name, plain)),
    ...of('place'),
    ...certain([
      ...listedWith(likely(people), plain),
      ...birthsIn(plain, likely(people)),
      ...addressesIn(plain, of('place'), organisations),
    ]),
  ];
}

/** In order and apart. A place counts only where nothing else touches it. */
function settled(found: Detail[], length: number): Detail[] {
  const details = united(found.filter(({ type }) => type !== 'place'));
  const hidden = new Coverage(length, details);
  const places = united(found.filter((place) => place.type === 'place' && !hidden.touches(place)));
  return [...details, ...places].sort(byStart);
}
