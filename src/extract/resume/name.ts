// Which of the names in a resume is the applicant's.
import { type Entity, isInside, overlap, type Stretch } from '../../text/span.ts';
import { emailsIn, phonesIn } from '../contacts.ts';
import { type Clue, weightOf } from './clues.ts';
import { WRITER } from './labels.ts';
import type { Piece } from './layout.ts';
import { anyOf, containing, endingWith, exactly, HAN, startingWith } from './patterns.ts';
import { isOwnPast, placesOf } from './sentences.ts';
import { SURNAME } from './surnames.ts';
import { ASIDE, DATE_RANGE, EMPLOYER, HONORIFICS, SCHOOL, TITLE } from './vocabulary.ts';

/** Han characters, perhaps spaced out or with the dots of a transliterated name; or two or three Latin words. */
const NAME = new RegExp(
  String.raw`${HAN}{1,8}(?:[·•・.]${HAN}{1,8}){1,2}|${HAN}(?: {1,4}${HAN}(?!${HAN})){1,2}|${HAN} {1,2}${HAN}{2}(?!${HAN})|${HAN}{2,}|[A-Z][A-Za-z-]{1,15}(?:,? [A-Z][A-Za-z-]{1,15}){1,2}`,
  'gu',
);
const ANNOUNCED_NAME = new RegExp(`(?<=我叫|名字|姓名)${HAN}{2,4}(?!${HAN})`, 'gu');
const BESIDE_A_NAME = exactly('我叫 我是 本人 姓名 名字 男 女');
/** It may follow a name with no blank between. */
const APPENDED = anyOf(`的?(?:个人|求职|应聘)?(?:简历|履历表?) ${HONORIFICS} 敬上 谨上`);
const SUFFIX = new RegExp(`(?:${APPENDED}| +[男女])$`);
const MORE_WORDS = new RegExp(`^(?!${APPENDED})${HAN}`, 'u');
const NOT_A_NAME = containing(
  '简历 履历 求职 [应招直猎]聘 信息 资料 登记 介绍 工作 经验 经历 教育 专业 您好 你好 此致 敬礼 谢谢 ^.[男女]$ 族$ 本科 硕士 博士 大专 党员 [已未]婚 resume curriculum',
);
const INTRODUCTION = endingWith('我叫 我是 本人 名字[叫是]? 姓名 名叫 本人叫 我,');
const OF_A_PERSON = new RegExp(
  String.raw`^${anyOf(HONORIFICS)}?[\s,|/·(]{0,6}(?:(?:性别:? ?)?[男女](?!士)|\d\d ?岁)`,
);
const OF_ANOTHER = startingWith('介绍 推荐 总 经理 老师 教授 校长 主任 先生[:,]?您 女士[:,]?您 :');
const NICKNAME = /^[小老阿].$|^.[哥姐叔姨总]$/;
const OF_A_RESUME = startingWith('的?(?:个人|求职)?[简履]历');
const SURE = 0.9;
const LEAST_EVIDENCE = 4;

interface Candidate extends Stretch {
  piece: Piece;
  /** How sure the model is that it is a name; 0 if it did not say so. */
  score: number;
}

export function nameIn(
  plain: string,
  pieces: Piece[],
  entities: Entity[],
  file: string,
): Stretch | undefined {
  const own = pieces.filter(({ isOthers, label }) => !isOthers && label?.role !== 'duties');
  // A notice or a mail that names nobody else is by the applicant.
  const contacts = pieces.filter(({ label }) => label && WRITER.test(label.words));
  const hasContact = (text: string): boolean => phonesIn(text).length + emailsIn(text).length > 0;
  const contactLines = new Set(
    own.filter(({ start, end }) => hasContact(plain.slice(start, end))).map(({ line }) => line),
  );
  const weighed = own
    .flatMap((piece) => candidatesIn(plain, piece, entities))
    .map((name) => ({ name, weight: evidenceFor(plain, name, contactLines, file) }));
  const best = weighed.sort((a, b) => b.weight - a.weight).at(0);
  const name =
    best && best.weight >= LEAST_EVIDENCE
      ? best.name
      : contacts.flatMap((piece) => candidatesIn(plain, piece, entities)).at(0);
  return name && { start: name.start, end: name.end };
}

/** Those that the model found, and whatever has the shape of a name. */
function candidatesIn(plain: string, piece: Piece, all: Entity[]): Candidate[] {
  const entities = all.filter((entity) => overlap(entity, piece));
  const tagged = entities.filter((entity) => entity.label === 'NAME' && isInside(entity, piece));
  const textOf = ({ start, end }: Stretch): string => plain.slice(start, end);
  const isPlausible = (name: Stretch): boolean => {
    const text = textOf(name);
    const extras = tagged
      .filter((inner) => isInside(inner, name))
      .map((inner) => text.replace(textOf(inner), ''));
    if (extras.some((extra) => BESIDE_A_NAME.test(extra) || (extra.length > 1 && TITLE.test(extra))))
      return false;
    const hasParts = /[ ·•・.]/.test(text);
    if (piece.label?.role === 'name') return hasParts || text.length <= 7;
    // With no context, the model may take a name for anything: 江南 for a place.
    const hasContext = piece.line > 0 && (text.length > 3 || text !== textOf(piece).trim());
    const isOtherEntity =
      hasContext && entities.some((entity) => !/NAME|TITLE/.test(entity.label) && isInside(name, entity));
    return (hasParts || text.length <= 4) && !isOtherEntity;
  };
  const shaped = [NAME, ANNOUNCED_NAME]
    .flatMap((pattern) => placesOf(pattern, plain, [piece]))
    .map((name) => ({ start: name.start, end: name.start + textOf(name).replace(SUFFIX, '').length }))
    .filter(isPlausible);
  return [...shaped, ...tagged].map(({ start, end }) => ({
    start,
    end,
    piece,
    score: tagged.find((name) => overlap(name, { start, end }))?.score ?? 0,
  }));
}

function evidenceFor(plain: string, name: Candidate, contactLines: Set<number>, file: string): number {
  const { start, end, piece, score } = name;
  const isTagged = score > 0;
  const text = plain.slice(start, end).replaceAll(' ', '');
  const before = plain.slice(Math.max(piece.start, start - 20), start);
  const after = plain.slice(end, end + 16);
  if (text.length < 2 || NOT_A_NAME.test(text) || /^[\w.]*@/.test(after) || !isOwnPast(plain, name)) return 0;
  const isLatin = /[a-z]/i.test(text);
  // In `Karen Wong 黄嘉欣` both do.
  const opensPiece = !(isLatin ? /\p{L}/u : /\p{sc=Han}/u).test(before.replace(/个人简历|简历/, ''));
  if (piece.label?.role === 'name' && opensPiece && !isLatin) return 20 + Number(isTagged);
  if (
    [EMPLOYER, SCHOOL].some((kind) => kind.test(text)) ||
    (!isTagged && (TITLE.test(text) || ASIDE.test(text)))
  )
    return 0;

  const opensCell = opensPiece || (piece.line === 0 && /[|/·】-] *$/.test(before));
  const standsAlone = opensCell && !MORE_WORDS.test(plain.slice(end, Math.min(piece.end, end + 16)));
  const mayHaveRareSurname = text.length <= 3 && plain.slice(piece.start, piece.end).trim() === text;
  const clues: Clue[] = [
    [piece.label?.role === 'name', 6],
    [isTagged, 2],
    [score >= SURE, 1],
    [SURNAME.test(text), 1],
    [!isTagged && !SURNAME.test(text) && !mayHaveRareSurname, -2],
    [INTRODUCTION.test(before.trimEnd()) && (isTagged || /[叫名字]$/.test(before)), 7],
    [OF_A_PERSON.test(after), 4],
    [isTagged && OF_A_RESUME.test(after), 3],
    [file.includes(text) && (isTagged || SURNAME.test(text)), 3],
    [standsAlone, 1],
    [standsAlone && piece.line <= 2 && piece.section !== 'rest', 2],
    [standsAlone && piece.line === 0, 1],
    [standsAlone && [-2, -1, 0, 1, 2].some((step) => contactLines.has(piece.line + step)), 1],
    [standsAlone && isTagged && !/\p{sc=Han}/u.test(plain.slice(end, piece.end)), 1],
    [standsAlone && SURNAME.test(text) && TITLE.test(after.trim().split(/\s/)[0]), 1],
    [isLatin, -2],
    [piece.section === 'work' && DATE_RANGE.test(plain.slice(piece.start, piece.end)), -3],
    [OF_ANOTHER.test(after), -4],
    [NICKNAME.test(text), -4],
    [Boolean(piece.label) && piece.label?.role !== 'name', -2],
    [opensPiece && ['company', 'title', 'school', 'major'].includes(piece.label?.role ?? ''), -4],
  ];
  return weightOf(clues);
}
