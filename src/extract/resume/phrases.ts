// An entry such as `2019.05-至今 某某有限公司 | 产品经理` is a run of phrases with no grammar between them.
import { isInside, type Span, type Stretch } from '../../text/span.ts';
import { stretchesOf } from '../contacts.ts';
import { endingWith, everywhere, filledWith, HAN } from './patterns.ts';
import { DATE, LEGAL_FORM, TITLE, UP_TO_EMPLOYER_END } from './vocabulary.ts';

const CUT = '\t';
const DATES = everywhere(DATE);
/** Brackets stay in 巴斯夫(中国)有限公司 and 中国石油大学(华东). */
const BRACKETS = new RegExp(
  String.raw`(?<kept>\([\p{L} ]{2,12}\)(?=${HAN}{0,12}(?:公司|集团|中心)| Co\b)|(?<=大学)\((?:北京|武汉|华东|威海|深圳|广州|珠海)\))|[()]`,
  'gu',
);
const NUMBERING = /^[^\p{L}\d]{0,6}\d\d?[.、)](?!\d)/u;
const MARKS =
  /[^\p{L}\d ()+#°&.,'-]|[丨]| {2,}|,(?! ?(?:Ltd|Inc|LLC))| [-&+]+ |(?<![a-z\d])[-.]|(?<=\p{sc=Han})[&+]/giu;
/** Latin words stay together. */
const SINGLE_BLANK = /(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu;
/** The model takes `恒生银行 Hang Seng Bank` for one name. `高级 Java 工程师` is one. */
const BEFORE_ENGLISH = /^\p{sc=Han} [A-Z][a-z]{2}[a-zA-Z ]*(?![a-zA-Z ]*\p{sc=Han})/u;
/** UI/UX设计师 is one post. */
const LATIN_SLASH = /(?<=[a-z+])\/(?=[a-z])/gi;
const JOINER = /(?<=[a-z]) [&+] (?=[a-z])|(?<=\p{sc=Han})-(?=\p{sc=Han})/giu;
/** It is whole, though the model may take its last word into the post that follows. */
const JOINED_NAME = / [&+] [a-z]{2,20}$/i;
/** With no legal form, nothing tells these from an employer and its branch, as in 字节跳动-抖音. */
const HYPHENATED = endingWith('一汽 梅赛德斯 罗尔斯');

export function phrasesOf(plain: string, piece: Stretch, entities: Span[]): Stretch[] {
  const isInName = (at: number): boolean =>
    !BEFORE_ENGLISH.test(plain.slice(at - 1, piece.end)) &&
    !JOINED_NAME.test(plain.slice(piece.start, at)) &&
    /[a-z]/i.test(plain[at - 1] + plain[at + 1]) &&
    entities.some((entity) => isInside({ start: at - 1, end: at + 2 }, entity));
  const cut = plain
    .slice(piece.start, piece.end)
    .replace(NUMBERING, filledWith(CUT))
    .replace(DATES, filledWith(CUT))
    .replace(BRACKETS, (_, kept?: string) => kept ?? CUT)
    .replace(LATIN_SLASH, "'")
    .replace(JOINER, (mark, at: number) =>
      joinsOneName(plain, piece.start + at, entities) ? "'".repeat(mark.length) : mark,
    )
    .replace(MARKS, filledWith(CUT))
    .replace(SINGLE_BLANK, (blank, at: number) => (isInName(piece.start + at) ? blank : CUT));
  return stretchesOf(/[^\t ](?:[^\t]*[^\t ])?/g, cut).map(({ start, end }) => ({
    start: piece.start + start,
    end: piece.start + end,
  }));
}

/** Whether the mark at `at` is part of a name, as in McKinsey & Company and 一汽-大众, but not in Founder & CEO. */
function joinsOneName(plain: string, at: number, entities: Span[]): boolean {
  const before = plain.slice(Math.max(0, at - 12), at);
  if (plain[at] !== '-') return !TITLE.test(before);
  const name = entities.find(({ start, end, label }) => label === 'ORG' && start < at && at < end);
  const endsLater =
    name &&
    LEGAL_FORM.test(plain.slice(at, name.end)) &&
    !UP_TO_EMPLOYER_END.test(plain.slice(name.start, at));
  return HYPHENATED.test(before) || Boolean(endsLater);
}
