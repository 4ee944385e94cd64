// Which of the phone numbers and e-mail addresses in a resume are the applicant's.
import { overlap, type Span, type Stretch } from '../../text/span.ts';
import { emailsIn, phonesIn, stretchesOf } from '../contacts.ts';
import { type Clue, weightOf } from './clues.ts';
import type { Value } from './fields.ts';
import { OWN, REFEREES, RELATIVES, WRITER } from './labels.ts';
import type { Piece } from './layout.ts';
import { containing, endingWith, startingWith } from './patterns.ts';
import { isByProxy } from './sentences.ts';
import { spells } from './spelling.ts';
import { HONORIFICS } from './vocabulary.ts';

/** After a label any number will do, such as Hong Kong's eight digits. */
const ANY_NUMBER = /(?<!\w)\(?\d(?:[ ()-]{0,2}\d){7,11}(?![\d@])/g;
/** It hides an address from spammers. Only a label or a phone beside it tells it from `C# ASP.NET`. */
const DISGUISED_AT = /#|[([]at[)\]]/gi;
const ANOTHERS = containing(
  `${RELATIVES} ${REFEREES} (?<!其)他 她的 老板 师傅 老师 教授 猎头 顾问 客服 热线 助理: 预约 核实 背调 人事 \\bHR\\b 招聘 投递
  (?:^的?|我的)(?:主管|经理|领导|同事|朋友)`,
);
/** In a pasted chat, 我 is whoever speaks. */
const RECRUITER_SPEAKS = /(?:HR|猎头|面试官|招聘|人事)[^:]{0,8}:/;
const MINE = containing(`${OWN.source} 我手机 我电话 联系我`);
const THIRD_PERSON = /(?<!其)[他她](?![儿女老])/;
const NOT_A_PHONE = endingWith(String.raw`(?:传真|fax|QQ|[编学证账卡]号)号?码?[\s:]*`);
const SECOND_BEST = containing('备用 办公 公司 单位 科室 学院 住家 宅电 家庭 微信 旧 停用');
const HONORIFIC = startingWith(HONORIFICS);
const EXTENSION = /(?:(?<=^\(?0\d{2,3}\D{1,3}\d{7,8})-|转|分机|ext\.? ?)\d{1,5}$/;
const MOBILE = /^(?:1[3-9]\d{9}|09\d{8})$/;
/** A number that weighs less is someone else's, even if it is the only one. */
const LEAST_EVIDENCE = -4;

export interface Context {
  plain: string;
  pieces: Piece[];
  /** The people named who are not the applicant. */
  strangers: Span[];
  name?: Stretch;
}

export function phoneIn(context: Context): Value[] {
  const find = (text: string, { label }: Piece): Stretch[] => {
    const phones = phonesIn(text);
    return phones.length || label?.role !== 'contact' ? phones : stretchesOf(ANY_NUMBER, text);
  };
  return likeliest(context, find, dialled);
}

export function emailIn(context: Context): Value[] {
  // As long as its disguise, so that offsets hold.
  const unmasked = (text: string): string => text.replace(DISGUISED_AT, (at) => '@'.padStart(at.length, '_'));
  const find = (text: string, { label }: Piece): Stretch[] =>
    emailsIn(label?.role === 'contact' || phonesIn(text).length ? unmasked(text) : text);
  return likeliest(context, find, (address) => address.replace(DISGUISED_AT, '@').replace(/ |^[-.+]+/g, ''));
}

/** The digits as they are dialled at home. Beyond the mainland, Hong Kong, Macao and Taiwan, the country's code stays. */
function dialled(phone: string): string {
  return phone
    .replace(EXTENSION, '')
    .replace(/[^\d+]/g, '')
    .replace(/^(?:\+|00)?86(?=1[3-9]\d{9}$)|^\+?85[23](?=\d{8}$)/, '')
    .replace(/^\+8?860?/, '0');
}

function likeliest(
  context: Context,
  find: (text: string, piece: Piece) => Stretch[],
  tidy: (found: string) => string,
): Value[] {
  const { plain, pieces } = context;
  const weighed = pieces.flatMap((piece, at) => {
    const places = find(plain.slice(piece.start, piece.end), piece).map(({ start, end }) => ({
      start: piece.start + start,
      end: piece.start + end,
    }));
    // A label in brackets is about the words before them: 前上司麦先生(电话:…).
    const previous = pieces[at - 1] as Piece | undefined;
    const from =
      previous?.line === piece.line && plain[previous.end - 1] === '(' ? previous.start : piece.start;
    return places.map((place, i) => {
      const text = tidy(plain.slice(place.start, place.end));
      const lead = { start: Math.max(places[i - 1]?.end ?? from, place.start - 40), end: place.start };
      return { text, place, weight: evidenceFor(context, piece, lead, place) + (MOBILE.test(text) ? 3 : 0) };
    });
  });
  return weighed
    .filter(({ weight }) => weight >= LEAST_EVIDENCE)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 1)
    .map(({ text, place }) => ({ text, place }));
}

/** `lead` is the text that leads up to `place`. */
function evidenceFor(context: Context, piece: Piece, lead: Stretch, place: Stretch): number {
  const { plain, pieces, strangers, name } = context;
  const label = piece.label?.words ?? '';
  const sentence = plain.slice(lead.start, lead.end).replace(/^.*[。;!]/, '');
  const clause = label + sentence.replace(/^.*[,\t|]/, '');
  const remark = /^ ?\([^()]{1,12}\)/.exec(plain.slice(place.end, place.end + 16))?.[0] ?? '';
  if (NOT_A_PHONE.test(clause) || plain[place.end] === '@') return -Infinity;
  if (isByProxy(plain) && THIRD_PERSON.test(clause)) return 20;
  const isMine =
    MINE.test(clause + remark) &&
    !RECRUITER_SPEAKS.test(sentence) &&
    !ANOTHERS.test(clause.split(MINE).at(-1) ?? '');
  if (isMine && !piece.isOthers) return 10;
  if (isWrittenByApplicant(context, piece.line)) return 0;

  const fromName = piece.line - (pieces.find((other) => name && overlap(other, name))?.line ?? Infinity);
  const inSentence = { start: place.start - sentence.length, end: place.end + remark.length };
  // A line that only follows a referee's may be the applicant's after all.
  const isSurelyOthers =
    piece.section === 'others' ||
    pieces.some(({ line, label }) => line === piece.line && label?.role === 'other');
  const namesStranger = strangers.some((stranger) => overlap(stranger, inSentence));
  // Under the name, 顾问 or 老师 is the applicant's own post.
  const isHeadline = fromName === 0 || (fromName === 1 && !namesStranger && !sentence.includes(','));
  const clues: Clue[] = [
    [piece.isOthers && !isMine, isSurelyOthers ? -20 : -6],
    [ANOTHERS.test(sentence + remark), isHeadline ? -2 : -9],
    [fromName !== 0 && namesStranger, -6],
    [Boolean(name && spells(plain.slice(place.start, place.end), plain.slice(name.start, name.end))), 6],
    [SECOND_BEST.test(clause + remark), -2],
    [piece.section === 'work', -2],
    [piece.label?.role === 'contact', 1],
    [fromName >= 0 && fromName <= 4, 2],
  ];
  return weightOf(clues);
}

/** As in `联系人:郝师傅`, when the applicant is 郝大勇. */
function isWrittenByApplicant({ plain, pieces, name }: Context, line: number): boolean {
  const writer = pieces.find((piece) => piece.line === line && WRITER.test(piece.label?.words ?? ''));
  if (!writer || !name) return false;
  const [called, fullName] = [writer, name].map(({ start, end }) => plain.slice(start, end).trim());
  return called.startsWith(fullName) || (called[0] === fullName[0] && HONORIFIC.test(called.slice(1)));
}
