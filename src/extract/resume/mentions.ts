// What each piece names, by the model and by the shape of its phrases. Whose it is, is decided later.
import { keepLongest } from '../../text/overlaps.ts';
import { isInside, overlap, type Span, type Stretch } from '../../text/span.ts';
import { DEGREE } from './degree-words.ts';
import type { Role } from './labels.ts';
import type { Piece } from './layout.ts';
import { phrasesOf } from './phrases.ts';
import { placesOf } from './sentences.ts';
import {
  TOLD_EMPLOYER,
  TOLD_POST,
  ASIDE,
  DATE,
  DEPARTMENT,
  EMPLOYER,
  GRAMMAR,
  LEGAL_FORM,
  OPENING_VERB,
  SCHOOL,
  TITLE,
  UP_TO_EMPLOYER_END,
} from './vocabulary.ts';

/** `unknown` is a phrase of an entry that only its neighbours can explain. */
export type Kind = 'org' | 'title' | 'major' | 'unknown';

export interface Mention extends Stretch {
  kind: Kind;
  /** In the plain form. */
  text: string;
  /** It stands in an entry or a form, not in a sentence. */
  isListed: boolean;
  piece: Piece;
}

export interface Line {
  pieces: Piece[];
  mentions: Mention[];
  section: Piece['section'];
  text: string;
  isDated: boolean;
  /** It opens with a sentence, as the account of a job does. */
  isProse: boolean;
  hasProse: boolean;
}

/** A line, and those that may be of one job or one school with it: in its section, with no sentence between. */
export interface Entry {
  line: Line;
  /** At most one. */
  above: Line[];
  /** At most one. */
  below: Line[];
  /** The line, and up to two on each side. */
  all: Line[];
}

type Found = Stretch & Pick<Mention, 'kind'>;

const KINDS: Partial<Record<string, Kind>> = { ORG: 'org', TITLE: 'title', PRO: 'major' };
const LABELLED_KINDS: Partial<Record<Role, Kind>> = {
  company: 'org',
  school: 'org',
  title: 'title',
  major: 'major',
};
const LONGEST_PHRASE = 45;

/** An entry for each of the applicant's own lines, without what is about others or about wishes. */
export function entriesOf(plain: string, pieces: Piece[], entities: Span[]): Entry[] {
  const lines = new Map<number, Line>();
  for (const piece of pieces) {
    if (piece.isOthers || piece.section === 'wanted' || piece.label?.role === 'wanted') continue;
    const { mentions, isProse, hasProse } = readPiece(
      plain,
      piece,
      entities.filter((entity) => overlap(entity, piece)),
    );
    const text = plain.slice(piece.start, piece.end);
    const line = lines.get(piece.line) ?? {
      pieces: [],
      mentions: [],
      section: piece.section,
      text: '',
      isDated: false,
      isProse,
      hasProse,
    };
    line.pieces.push(piece);
    line.mentions.push(...mentions);
    line.text += `${text}\t`;
    line.hasProse ||= hasProse;
    line.isDated ||= DATE.test(text);
    lines.set(piece.line, line);
  }
  return [...lines.values()].map((_, i, all) => entryAround(all, i));
}

function entryAround(lines: Line[], index: number): Entry {
  const line = lines[index];
  const side = (step: number): Line[] => {
    const near = [lines[index + step], lines[index + 2 * step]] as (Line | undefined)[];
    const end = near.findIndex((other) => !other || other.isProse || other.section !== line.section);
    return near.slice(0, end < 0 ? undefined : end) as Line[];
  };
  const [before, after] = [side(-1), side(1)];
  return { line, above: before.slice(0, 1), below: after.slice(0, 1), all: [line, ...after, ...before] };
}

export function listed(lines: Line[], kind: Kind): Mention[] {
  return lines.flatMap(({ mentions }) =>
    mentions.filter((mention) => mention.isListed && mention.kind === kind),
  );
}

function readPiece(
  plain: string,
  piece: Piece,
  entities: Span[],
): Pick<Line, 'mentions' | 'isProse' | 'hasProse'> {
  const role = piece.label?.role;
  const phrases = role === 'duties' ? [] : phrasesOf(plain, piece, entities);
  const isDated = DATE.test(plain.slice(piece.start, piece.end));
  const firstOfProse = phrases.findIndex(
    (phrase) =>
      isOfSentence(plain, phrase, entities) || (!isDated && isUnknownLabel(plain, phrase, entities)),
  );
  const entry = firstOfProse < 0 ? phrases : phrases.slice(0, firstOfProse);
  const found = entry.flatMap((phrase) =>
    readPhrase(
      plain,
      phrase,
      entities.filter((entity) => overlap(entity, phrase)),
    ),
  );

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

function isOfSentence(plain: string, phrase: Stretch, entities: Span[]): boolean {
  const text = plain.slice(phrase.start, phrase.end);
  if (ASIDE.test(text) && text.length < 8) return false;
  const name = entities.find(({ start, label }) => start === phrase.start && label === 'ORG');
  // 美的集团 has a 的.
  const rest = plain.slice(name?.end ?? phrase.start, phrase.end);
  if (text.length > LONGEST_PHRASE || GRAMMAR.test(rest.replace(/在[职读线]/, '')) || OPENING_VERB.test(rest))
    return true;
  // Words before a name make a sentence of it, as in 代理某某有限公司.
  const inner = entities.find(
    ({ start, end, label }) => label === 'ORG' && start > phrase.start && end <= phrase.end,
  );
  const isOneName =
    inner && (LEGAL_FORM.test(text) || SCHOOL.test(text)) && !/[为于有和及]/.test(plain[inner.start - 1]);
  return Boolean(inner && !name && !isOneName);
}

/** As in 服务过的品牌:…, where 腾讯:… and 本科:… are part of an entry. */
function isUnknownLabel(plain: string, phrase: Stretch, entities: Span[]): boolean {
  const text = plain.slice(phrase.start, phrase.end);
  const isName = entities.some(({ start, label }) => start === phrase.start && label === 'ORG');
  return plain[phrase.end] === ':' && !isName && ![DEGREE, TITLE, EMPLOYER].some((kind) => kind.test(text));
}

function readPhrase(plain: string, phrase: Stretch, entities: Span[]): Found[] {
  const { start, end } = phrase;
  const text = plain.slice(start, end);
  const whole = (kind: Kind): Found[] => [{ start, end, kind }];
  if (/^(?:上市|民营|外资)公司$/.test(text) || isUnknownLabel(plain, phrase, entities)) return [];
  if (EMPLOYER.test(text) || (SCHOOL.test(text) && !/^(?:普通|职业|全日制)(?:高中|中专)$/.test(text)))
    return whole('org');

  const name = entities.find(
    (entity) => entity.label === 'ORG' && entity.start <= start && entity.end < end - 1,
  );
  const suffixEnd = UP_TO_EMPLOYER_END.exec(text)?.[0].length;
  const nameEnd = suffixEnd && (name || suffixEnd > 4) ? start + suffixEnd : name?.end;
  if (nameEnd && nameEnd < end - 1 && (suffixEnd || !DEPARTMENT.test(plain.slice(start, nameEnd)))) {
    const rest = { start: nameEnd, end };
    const after = readPhrase(
      plain,
      rest,
      entities.filter((entity) => entity.start >= nameEnd),
    );
    // A name with more words is a matter of the job, as in 某某银行核心系统.
    const isMatter = after.length > 0 && after.every(({ kind }) => kind === 'unknown');
    return isMatter && !LEGAL_FORM.test(text)
      ? whole('unknown')
      : [{ start, end: nameEnd, kind: 'org' }, ...after];
  }

  const majors = entities.filter((entity) => entity.label === 'PRO' && isInside(entity, phrase));
  if (majors.length && /专业|学习|系$|[学硕博]士|本科|专科|大专|研究生/.test(text))
    return majors.map((major) => ({ ...major, kind: 'major' }));
  if (TITLE.test(text) && text.length > 1) return whole('title');
  if (ASIDE.test(text) || DEGREE.test(text)) return [];
  const covering = entities.find((entity) => isInside(phrase, entity));
  if (covering?.label === 'PRO') return whole('major');
  if (DEPARTMENT.test(text)) return [];
  return whole(KINDS[covering?.label ?? ''] ?? 'unknown');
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
