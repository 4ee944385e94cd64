// What each piece names, by the model and by the shape of its phrases. Whose it is, is decided later.
import { keepLongest } from '../../text/overlaps.ts';
import { isInside, overlap, type Span, type Stretch } from '../../text/span.ts';
import type { Role } from './labels.ts';
import type { Piece } from './layout.ts';
import { type Found, isOfSentence, isUnknownLabel, type Kind, KINDS, readPhrase } from './phrase-kinds.ts';
import { phrasesOf } from './phrases.ts';
import { placesOf } from './sentences.ts';
import { DATE, TITLE, TOLD_EMPLOYER, TOLD_POST, UP_TO_EMPLOYER_END } from './vocabulary.ts';

export interface Mention extends Found {
  /** In the plain form. */
  text: string;
  /** It stands in an entry or a form, not in a sentence. */
  isListed: boolean;
  piece: Piece;
}

const LABELLED_KINDS: Partial<Record<Role, Kind>> = {
  company: 'org',
  school: 'org',
  title: 'title',
  major: 'major',
};

export function readPiece(
  plain: string,
  piece: Piece,
  all: Span[],
): { mentions: Mention[]; isProse: boolean; hasProse: boolean } {
  const role = piece.label?.role;
  const isDated = DATE.test(plain.slice(piece.start, piece.end));
  const tagged = all.filter((entity) => overlap(entity, piece));
  // The model takes a brand such as 克丽缇娜 for a person.
  const lacksEmployer = piece.section === 'work' && isDated && !tagged.some(({ label }) => label === 'ORG');
  const entities = tagged.map((one, i) =>
    lacksEmployer && !i && one.label === 'NAME' ? { ...one, label: 'ORG' } : one,
  );
  const within = (stretch: Stretch): Span[] => entities.filter((entity) => overlap(entity, stretch));
  // An entry goes on after a remark such as (外派某某银行).
  const isRemark = (phrase: Stretch): boolean =>
    isDated &&
    plain[phrase.start - 1] === '(' &&
    plain[phrase.end] === ')' &&
    isOfSentence(plain, phrase, entities);
  const phrases =
    role === 'duties' ? [] : phrasesOf(plain, piece, entities).filter((phrase) => !isRemark(phrase));
  const firstOfProse = phrases.findIndex(
    (phrase) =>
      isOfSentence(plain, phrase, entities) || (!isDated && isUnknownLabel(plain, phrase, entities)),
  );
  const entry = firstOfProse < 0 ? phrases : phrases.slice(0, firstOfProse);
  const found = entry
    .flatMap((phrase) => readPhrase(plain, phrase, within(phrase)))
    .filter((one, i, others) => !i || !isTranslation(plain, one, others[i - 1]));

  const labelledKind = role && LABELLED_KINDS[role];
  // A label outranks the model, but not an organisation's ending: a PDF's columns may have slipped.
  const isSettled = ({ kind, start, end }: Found): boolean =>
    kind === labelledKind || (kind === 'org' && UP_TO_EMPLOYER_END.test(plain.slice(start, end)));
  if (labelledKind && found.length && !found.some(isSettled)) found[0].kind = labelledKind;
  const told = toldIn(plain, piece, entities).filter(({ start }) => start >= (entry.at(-1)?.end ?? 0));
  const mention =
    (isListed: boolean) =>
    (one: Found): Mention => ({ ...one, isListed, piece, text: plain.slice(one.start, one.end) });
  return {
    mentions: [...found.map(mention(true)), ...told.map(mention(false))].flatMap(postsIn),
    isProse: role === 'duties' || firstOfProse === 0,
    hasProse: firstOfProse >= 0,
  };
}

/** A bilingual resume repeats a name or a post in English. In `腾讯 Product Manager` nothing is repeated. */
function isTranslation(plain: string, one: Found, previous: Found): boolean {
  const [text, original] = [one, previous].map(({ start, end }) => plain.slice(start, end));
  const changesScript = /\p{sc=Han}/u.test(original) && !/\p{sc=Han}/u.test(text);
  const isNext = /^[ /(]{1,3}$/.test(plain.slice(previous.end, one.start));
  const isPost = TITLE.test(text);
  return changesScript && isNext && (!isPost || (previous.kind === 'title' && /[a-z]/.test(text)));
}

/** What a piece's sentences name. */
function toldIn(plain: string, piece: Piece, entities: Span[]): Found[] {
  const tagged = entities.flatMap(({ start, end, label }) => {
    const kind = KINDS[label];
    return kind && isInside({ start, end }, piece) ? { start, end, kind } : [];
  });
  const shaped = (pattern: RegExp, kind: Kind): Found[] =>
    placesOf(pattern, plain, [piece])
      .map(({ start, end }) => ({ start, end, kind }))
      .filter(
        (one) =>
          !tagged.some((other) => other.kind === 'org' && other.end - other.start > 2 && overlap(other, one)),
      );
  const posts = shaped(TOLD_POST, 'title').filter(({ start, end }) => TITLE.test(plain.slice(start, end)));
  return keepLongest([...tagged, ...shaped(TOLD_EMPLOYER, 'org'), ...posts]);
}

/** 总监兼制片人 is two posts. */
function postsIn(mention: Mention): Mention[] {
  if (mention.kind !== 'title') return [mention];
  return Array.from(mention.text.matchAll(/(?:兼职|[^兼、任]|(?<!兼)任)+/g), ({ 0: text, index }) => ({
    ...mention,
    text,
    start: mention.start + index,
    end: mention.start + index + text.length,
  }));
}
