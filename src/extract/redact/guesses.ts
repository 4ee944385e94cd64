// The model's spans, less what can be seen to be no part of a name.
import type { Entity } from '../../text/span.ts';
import { Coverage, type Detail, type DetailType } from './details.ts';
import { LIKELY, PLAUSIBLE } from './heads.ts';
import { endsLikeOrganisation } from './organisations.ts';
import { anyOf, matchesOf, part, pattern, textAt } from './patterns.ts';
import { surnameOf, withoutTitle } from './people.ts';
import { BLOT } from './plain.ts';

export interface Guess extends Detail {
  score: number;
}

const TYPES: Record<string, DetailType> = { PER: 'person', NAME: 'person', ORG: 'org', LOC: 'place' };

/** From a letter to a letter, a digit or a closing bracket, with no number or comma between. */
const CORE = pattern`[\p{L}\d] (?:[^${BLOT},、;]{0,200} (?!的 | (?<=行)卡) [\p{L}\p{M}\d)])?`;
/** What every firm, court or form has. */
const COMMON_NOUN = new RegExp(
  part`^ [本该贵我子分总]? ${anyOf(`
    公司 集团 单位 银行 医院 学校 法院 中心 董事会 监事会 股东会 委员会 家委会 业委会 村委会 居委会 物业 微信 统一社会信用(?:代码)?
    [甲乙丙]方 [原被]告人? 被?执行人? 申请人 法官 后勤 拼音 经办 开户行 Dear Name Tel 顺?祝?商祺
    (?:人事|人力资源|行政|财务|市场|销售|研发|技术|质量|项目|采购|法务|运营|产品|客服|工程|生产)部 .{0,3}[内外儿产]科`)} $`,
  'u',
);
const LONGEST_CHINESE_NAME = 3;

export function certain(details: Detail[]): Guess[] {
  return details.map((detail) => ({ ...detail, score: 1 }));
}

/** `plain` is the text that was tagged, with its numbers blotted out. */
export function guessesOf(entities: Entity[], plain: string): Guess[] {
  const guesses = entities.flatMap(({ start, end, label, score }) =>
    matchesOf(CORE, plain.slice(start, end)).map((core): Guess => {
      const guess = { start: start + core.start, end: start + core.end, type: TYPES[label], score };
      return guess.type === 'person' ? withoutTitle(guess, plain) : guess;
    }),
  );
  const likely = new Coverage(
    plain.length,
    guesses.filter(({ score }) => score >= LIKELY),
  );
  return guesses.filter((guess) => {
    const text = textAt(plain, guess);
    if (!/\p{L}/u.test(text) || COMMON_NOUN.test(text.replace(/\s/g, ''))) return false;
    if (guess.score < LIKELY && isNoName(text, plain[guess.end])) return false;
    if (guess.score >= PLAUSIBLE) return true;
    if (guess.type === 'org') return endsLikeOrganisation(text) && !likely.touches(guess);
    if (text.length === 1) return plain[guess.start - 1] === '、' || plain[guess.end] === '、';
    // A faint one beside a likely name is mostly the next word, unless together they still have a name's shape.
    const isShaped = Boolean(surnameOf(text)) && text.length <= LONGEST_CHINESE_NAME;
    return isShaped || !likely.touches(guess);
  });
}

/** A word in small letters, an acronym, an English label, or a name with the next particle stuck to it. */
function isNoName(text: string, next: string): boolean {
  return /^[a-z][\w ]*$|^[A-Z]{2,4}$|[呢吗吧啊了]$| [男女]$/.test(text) || /^[a-z]+[:=]$/i.test(text + next);
}
