// Which of the names in a resume is the applicant's.
import { type Entity, isInside, overlap, type Stretch } from '../../text/span.ts';
import { emailsIn, phonesIn } from '../contacts.ts';
import { type Clue, weightOf } from './clues.ts';
import { WRITER } from './labels.ts';
import type { Piece } from './layout.ts';
import { anyOf, containing, endingWith, exactly, HAN, startingWith } from './patterns.ts';
import { isByProxy, isOwnPast, placesOf } from './sentences.ts';
import { spells } from './spelling.ts';
import { SURNAME } from './surnames.ts';
import { ASIDE, DATE_RANGE, EMPLOYER, HONORIFICS, SCHOOL, TITLE } from './vocabulary.ts';

/** Han characters, perhaps spaced out or with the dots of a transliterated name; or two or three Latin words. */
const NAME = new RegExp(
  String.raw`${HAN}{1,8}(?:[·•・.]${HAN}{1,8}){1,2}|${HAN}(?: {1,4}${HAN}(?!${HAN})){1,2}|${HAN} {1,2}${HAN}{2}(?!${HAN})|${HAN}{2,}|[A-Z][A-Za-z-]{1,15}(?:,? [A-Z][A-Za-z-]{1,15}){1,2}`,
  'gu',
);
const ANNOUNCED_NAME = new RegExp(`(?<=我叫|名字|姓名)${HAN}{2,4}(?!${HAN})`, 'gu');
const BESIDE_A_NAME = exactly('我叫 我是 本人 姓名 名字 男 女');
const CELL_END = /^(?:$|[\s|,(/])/;
/** It may follow a name with no blank between. */
const APPENDED = anyOf(`的?(?:个人|求职|应聘)?(?:简历|履历表?) ${HONORIFICS} 敬上 谨上`);
const SUFFIX = new RegExp(`(?:${APPENDED}| +[男女])$`);
const MORE_WORDS = new RegExp(`^(?!${APPENDED})${HAN}`, 'u');
const NOT_A_NAME = containing(
  '[我的] 简历 履历 求职 [应招直猎]聘 信息 资料 登记 介绍 工作 经验 经历 教育 专业 您好 你好 此致 敬礼 谢谢 ^.[男女]$ 族$ 本科 硕士 博士 大专 党员 [已未]婚 resume curriculum',
);
/** A form's title or label, unless the model says otherwise. */
const FORM_WORD = /..[表信书函单卡集人者地]$/;
const INTRODUCTION = endingWith('我叫 我是 本人 名字[叫是]? 姓名 名叫 本人叫 我,');
const OF_A_PERSON = new RegExp(
  String.raw`^${anyOf(HONORIFICS)}?[\s,|/·(]{0,6}(?:(?:性别:? ?)?[男女](?!士)|\d\d ?岁)`,
);
const OF_ANOTHER = startingWith('介绍 推荐 总 经理 老师 教授 校长 主任 先生[:,]?您 女士[:,]?您 :');
/** As in `顾问:周敏` and `师从陈立`. */
const BEFORE_ANOTHER = endingWith(
  '(?:顾问|经理|主管|主任|店长|老师): (?:审核|审批|录入|带队)人:? 师从 师傅是? 感谢 [与和跟向]',
);
const NICKNAME = /^[小老阿].$|^.[哥姐叔姨总]$/;
const OF_A_RESUME = startingWith('的?(?:个人|求职)?[简履]历');
const SURE = 0.9;
const LEAST_EVIDENCE = 4;
/** Nearly every resume has a name, so one that the model found needs less when nothing better is there. */
const LAST_RESORT = 2;

interface Candidate extends Stretch {
  piece: Piece;
  /** How sure the model is that it is a name; 0 if it did not say so. */
  score: number;
}

interface Surroundings {
  plain: string;
  file: string;
  contactLines: Set<number>;
  /** The e-mail addresses that may be the applicant's, one to a line. */
  addresses: string;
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
  const textOf = ({ start, end }: Stretch): string => plain.slice(start, end);
  const contactLines = new Set(own.filter((piece) => hasContact(textOf(piece))).map(({ line }) => line));
  const addresses = own
    .map(textOf)
    .flatMap((text) => emailsIn(text).map(({ start, end }) => text.slice(start, end)))
    .join('\n');
  const resume = { plain, file, contactLines, addresses };
  const weighed = own
    .flatMap((piece) => candidatesIn(plain, piece, entities))
    .map((name) => ({ name, weight: evidenceFor(name, resume) }))
    .sort((a, b) => b.weight - a.weight);
  const name =
    weighed.find(({ weight }) => weight >= LEAST_EVIDENCE)?.name ??
    contacts.flatMap((piece) => candidatesIn(plain, piece, entities)).at(0) ??
    weighed.find(({ name, weight }) => name.score > 0 && weight >= LAST_RESORT)?.name;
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
    // In a sentence the model knows where a name ends: 与张伟、李娜.
    if (extras.some(Boolean) && !CELL_END.test(plain.slice(name.end, piece.end))) return false;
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

function evidenceFor(name: Candidate, { plain, file, contactLines, addresses }: Surroundings): number {
  const { start, end, piece, score } = name;
  const isTagged = score > 0;
  const text = plain.slice(start, end).replaceAll(' ', '');
  const before = plain.slice(Math.max(piece.start, start - 20), start);
  const after = plain.slice(end, end + 16);
  if (text.length < 2 || NOT_A_NAME.test(text) || /^[\w.]*@/.test(after)) return 0;
  const isSpelt = spells(addresses, text);
  if (!isTagged && !isSpelt && FORM_WORD.test(text) && piece.label?.role !== 'name') return 0;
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
  const endsCell = !MORE_WORDS.test(plain.slice(end, Math.min(piece.end, end + 16)));
  const standsAlone = opensCell && endsCell;
  // As in a signature or a subject line, where words of another kind come first.
  const isSetApart = endsCell && /(?:^|[\s:|-])$/.test(before);
  const standsOut = standsAlone || (isTagged && isSetApart);
  const isRepeated = isTagged && plain.split(text.slice(-2), 3).length > 2;
  const mayHaveRareSurname = text.length <= 3 && plain.slice(piece.start, piece.end).trim() === text;
  const clues: Clue[] = [
    [piece.label?.role === 'name', 6],
    [isTagged, 2],
    [score >= SURE, 1],
    [SURNAME.test(text), 1],
    [!isTagged && !SURNAME.test(text) && !mayHaveRareSurname, -2],
    [
      INTRODUCTION.test(before.trimEnd()) && (isTagged || /[叫名字]$/.test(before)),
      isByProxy(plain) ? -4 : 7,
    ],
    [OF_A_PERSON.test(after), 4],
    [isTagged && OF_A_RESUME.test(after), 3],
    [file.includes(text) && (isTagged || SURNAME.test(text)), 3],
    [isSpelt && (isTagged || standsAlone), 6],
    [isRepeated, 1],
    [standsOut, 1],
    [standsAlone && piece.line <= 2 && piece.section !== 'rest', 2],
    [standsAlone && piece.line === 0, 1],
    [standsOut && [-2, -1, 0, 1, 2].some((step) => contactLines.has(piece.line + step)), 1],
    [standsAlone && isTagged && !/\p{sc=Han}/u.test(plain.slice(end, piece.end)), 1],
    [standsAlone && SURNAME.test(text) && TITLE.test(after.trim().split(/\s/)[0]), 1],
    [isLatin, -2],
    [piece.section === 'work' && DATE_RANGE.test(plain.slice(piece.start, piece.end)), -3],
    [!isSetApart && ['work', 'project', 'campus'].includes(piece.section), -3],
    [!isOwnPast(plain, name), isSetApart ? -2 : -4],
    [OF_ANOTHER.test(after) || BEFORE_ANOTHER.test(before.trimEnd()), -5],
    [NICKNAME.test(text), -4],
    [Boolean(piece.label) && piece.label?.role !== 'name', -2],
    [opensPiece && ['company', 'title', 'school', 'major'].includes(piece.label?.role ?? ''), -4],
  ];
  return weightOf(clues);
}
