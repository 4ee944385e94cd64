// The model's spans, less what can be seen to be no part of a name.
import type { Entity } from '../../text/span.ts';
import { Coverage, LABEL_TYPES, type Detail, type Guess } from './details.ts';
import { Evidence } from './evidence.ts';
import { FAINT, LIKELY } from './heads.ts';
import { isEnglish, isJargon, properNounsIn } from './latin.ts';
import { anyOf, matcherAt, matchesWithin, part, pattern, textAt } from './patterns.ts';
import { RELATION, TITLE, withoutTitle } from './people.ts';
import { BLOT } from './plain.ts';

/** From a letter to a letter, a digit or a closing bracket, with no number, comma or cell's edge between. */
const CORE = pattern`[\p{L}\d] (?:[^${BLOT},、;\t|]{0,200} (?!的 | (?<=行)卡) [\p{L}\p{M}\d)])?`;
/** What every firm, court or form has. */
const COMMON_NOUN = new RegExp(
  part`^ (?:[本该贵我子分总] | 目标)? ${anyOf(`
    ${RELATION} ${TITLE} [男女] [周例晨年]会 周[一二三四五六日末] [今明昨][天日年] 车辆 支付宝 [号大小]?[货轿客]车 部门 同行 中共 交警 工会 管理处 接龙 工单 客服 客户 车[号牌] vx
    公司 集团 单位 银行 医院 学校 法院 中心 董事会 监事会 股东会 委员会 家委会 业委会 村委会 居委会 物业 微信 统一社会信用(?:代码)?
    [甲乙丙]方 [原被]告人? 被?执行人? 申请人 法官 后勤 拼音 经办 开户行 Dear Name Tel 顺?祝?商祺
    (?:人事|人力资源|行政|财务|市场|销售|研发|技术|质量|项目|采购|法务|运营|产品|客服|工程|生产|仓储)部 .{0,3}[内外儿产]科 (?:呼吸|急诊|骨|眼|口腔|皮肤|检验|影像|放射)科`)} $`,
  'u',
);
/** A dose, or the ending that makes a drug or a disease of a foreign name. */
const medicalEnd = matcherAt(
  part`(?<![a-z]) (?:片 | 胶囊 | 注射液 | 颗粒 | 综合征 | 氏[病征] | 征[阴阳(] | \x20? [\d.]{1,6} \x20? (?:[mμu]?g | ml | iu | 毫克) (?![a-z]))`,
);
/** A flight, a standard or a test. */
const IS_CODE = /^[A-Z]{2,4}[ -]?\d+$|^[a-z]$/;
/** The stems of drugs' names, which the model takes for foreigners'. */
const IS_DRUG = new RegExp(
  `${anyOf('他汀 沙坦 地平 托洛尔 托普利 莫西林 霉素 沙星 拉唑 昔布 吡格雷 格瑞洛 单抗 替尼 列净 列汀 双胍 洛芬')}$`,
);
const SHORTEST_DRUG = 4;

export function certain(details: Detail[]): Guess[] {
  return details.map((detail) => ({ ...detail, score: 1 }));
}

/** `plain` is the text that was tagged, with its numbers blotted out. */
export function guessesOf(entities: Entity[], plain: string): Guess[] {
  const guesses = entities.flatMap(({ label, score, ...entity }) =>
    matchesWithin(CORE, plain, entity)
      .flatMap((core) => (isEnglish(core, plain) ? properNounsIn(core, plain) : [core]))
      .map((name): Guess => ({ ...name, type: LABEL_TYPES.get(label)!, score }))
      .map((guess) => (guess.type === 'person' ? withoutTitle(guess, plain) : guess)),
  );
  const isWord = (guess: Guess): boolean => isOrdinaryWord(guess, plain);
  const words = new Coverage(
    plain.length,
    guesses.filter((guess) => guess.score >= FAINT && isWord(guess)),
  );
  const evidence = new Evidence(guesses, plain);
  return guesses.filter((guess) => {
    const text = textAt(plain, guess);
    // The 周 of 周会 goes with it.
    if (text.length === 1 ? words.holds(guess) : isWord(guess)) return false;
    if (guess.score < LIKELY && isNoName(text, plain[guess.end])) return false;
    return evidence.supports(guess);
  });
}

function isOrdinaryWord(guess: Guess, plain: string): boolean {
  const text = textAt(plain, guess);
  const isMedical =
    Boolean(medicalEnd(plain, guess.end)) || (text.length >= SHORTEST_DRUG && IS_DRUG.test(text));
  const isCommon = COMMON_NOUN.test(text.replace(/\s/g, '')) || isJargon(text);
  const isEnglishWord = guess.type === 'org' && /^[a-z]+$/.test(text);
  return !/\p{L}/u.test(text) || isCommon || isEnglishWord || isMedical || IS_CODE.test(text);
}

/** A word in small letters, an acronym, an English label, or a name with the next particle stuck to it. */
function isNoName(text: string, next: string): boolean {
  return (
    /^[a-z][\w ]*$|^[A-Z]{2,4}$|[呢吗吧啊了未所系说我你]$| [男女]$/.test(text) ||
    /^[a-z]+[:=]$/i.test(text + next)
  );
}
