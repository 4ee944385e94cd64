// Dates of birth. Any other date stays, because a contract or a case makes no sense without them.
import type { Stretch } from '../../text/span.ts';
import { typed, type Detail } from './details.ts';
import { anyOf, matchesAt, matchesOfAll, part, pattern } from './patterns.ts';

const BLANKS = part`\s{0,3}`;
const FIGURES = part`\d (?:${BLANKS} \d){0,3} | [〇○零一二三四五六七八九十廿初正腊冬]{1,4}`;
const DAY = part`${FIGURES} ${BLANKS} [日号] | 初[一二三四五六七八九十] | [十廿二三][一二三四五六七八九十]{1,2}`;
const MONTH_AND_DAY = part`闰? ${FIGURES} ${BLANKS} 月 (?:${BLANKS} (?:${DAY} | \d{1,2}(?![\d岁])))?`;
const MONTH_NAME = part`${anyOf('jan feb mar apr may jun jul aug sep oct nov dec')} [a-z]{0,6} \.?`;
const [YEAR, SMALL, DOT] = [part`(?:19|20)\d\d`, part`[0-3]?\d`, part`${BLANKS} [./-] ${BLANKS}`];

/** A whole date in figures. */
export const DATE = part`${YEAR} ${DOT} ${SMALL} ${DOT} ${SMALL} | ${SMALL} ${DOT} ${SMALL} ${DOT} ${YEAR}`;
const ANY_DATE = part`(?<!\d) (?:
  (?:(?:民国|[农阴公阳]历) ${BLANKS})? ${FIGURES} ${BLANKS} 年 (?:${BLANKS} (?:农历)? ${MONTH_AND_DAY})? | ${MONTH_AND_DAY}
  | ${DATE} | ${YEAR} \x20 ${SMALL} \x20 ${SMALL} | \d{2,4} [./-] ${SMALL} (?:[./-] ${SMALL})? | ${YEAR} (?:\d\d){0,2}
  | ${SMALL} [\x20-]? ${MONTH_NAME} [\x20,-]{0,2} ${YEAR} | ${MONTH_NAME} \x20 ${SMALL} [a-z]{0,2} ,? \x20? ${YEAR}
) (?!\d)`;
const EARLY = part`(?:19\d\d | [4-9]\d) [年./-] \d{1,2} [月./-]`;
const BORN = anyOf(String.raw`出\s*生 (?<![发产])生于 生\s*日 生辰 诞生 dob birth birthday born`);

const BIRTHS = [
  // 出生日期:1989/04/22.
  pattern`${BORN} [^\d。;,\n]{0,10}? (?:\r?\n)? (?<it>${ANY_DATE})`,
  // 1975年9月3日出生.
  pattern`(?<it>${ANY_DATE}) [\x20)]{0,2} (?:\r?\n)? (?:[^\s。;,]{0,6}? (?:出\s{0,2}生 | 的?生日 | (?:生[育下] | 育有 | 产下) 了? [一长次儿女]) | 生 (?![效产成活物态意]))`,
  // As the answer to a question.
  pattern`${BORN} [^\d。\n]{0,8} [。?] \s{1,3} (?:[^\s:]{1,6} : \x20?)? 是? (?<it>${ANY_DATE})`,
  // Further on, if it is too early to be the text's own date.
  pattern`${BORN} [^]{0,40}? (?=${EARLY}) (?<it>${ANY_DATE})`,
  // Before an age.
  pattern`(?<it>${ANY_DATE}) [\x20,(]{1,2} (?:现年 | 今年)? \d{1,3} \x20? 周?岁`,
  // Before a sign of the zodiac.
  pattern`(?<it>${ANY_DATE}) 的? [,\x20]? 属 [鼠牛虎兔龙蛇马羊猴鸡狗猪]`,
  // 我是90年的.
  pattern`[我他她] 是? (?<it>${ANY_DATE}) 的 (?!\p{L})`,
  // A form or a roster gives it beside the sex, with no word of its own.
  pattern`[男女] [\s,、|/]{1,3} (?:[^\s,\d]{1,4}族 [\s,、|/]{1,3})? (?<it>${ANY_DATE}) (?=[\s,、|/。)]|$)`,
];

const WHOLE_DATE = part`${DATE} | ${YEAR} 年 (?:农历)? ${MONTH_AND_DAY}`;
/** A short word in a roster or in brackets, such as a sex or a kinship. */
const FIELD = part`[^\s\d,。:|()]{1,4} [,、/|\x20\t]{1,3}`;
/** A date that stands by itself after a name is most likely a birth's: a whole one, an early one, or 石头是14年的. */
const APPOSED = [
  pattern`(?:[,\x20]{1,2} | \x20? \( ${FIELD}{0,2}) (?<it>${WHOLE_DATE}) (?=的?[,)。])`,
  pattern`[,\x20(]{1,2} (?=${EARLY}) (?<it>${ANY_DATE}) (?=[,)])`,
  pattern`是 (?<it>${ANY_DATE}) 的 (?!\p{L})`,
  pattern`[,、/|\x20\t]{1,3} ${FIELD}{0,3} (?=19|200) (?<it>${WHOLE_DATE}) (?![\d\p{L}] | \x20?[-~])`,
];

export function birthsIn(plain: string, people: Stretch[]): Detail[] {
  const nameEnds = new Set(people.map(({ end }) => end));
  const apposed = APPOSED.flatMap((rule) => matchesAt(rule, plain, nameEnds));
  return typed('birth', [...matchesOfAll(BIRTHS, plain), ...apposed]);
}
