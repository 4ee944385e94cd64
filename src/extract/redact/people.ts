// The names that the words around them give away, whatever the model thinks of the name itself.
import type { Stretch } from '../../text/span.ts';
import { Coverage, typed, type Detail } from './details.ts';
import { speltNamesIn } from './latin.ts';
import { anyOf, HAN, matcherAt, matchesOf, matchesOfAll, part, pattern, textAt } from './patterns.ts';
import { BLOT } from './plain.ts';
import { BREAK, NAME_CHARACTER, PLAIN_SURNAME, SURNAME } from './vocabulary.ts';

export const TITLE = part`某 | 副?总(?![是共计额数体结算之部统理书裁量值有要会能觉得]) | 副? ${anyOf(`
  先生 女士 小姐 太太 夫人 老师 教授 博士 医生 医师 大夫 护士 律师 法官 警官 主任 经理 总监 总裁 主管 老板 师傅 同学 同志 会计
  专员 工程师 设计师 委员 代表 护士长 队长 主席 教练 书记 秘书 助理 顾问 董事长 院长 校长 局长 处长 科长 厂长 店长 所长 行长 部长 县长 镇长 村长 组长 园长 站长
  阿姨 叔叔 伯伯 奶奶 爷爷 婆婆 大姐 大哥 大爷 大妈 大叔 大婶 老太 妈妈 爸爸`)}`;
/** Each of these also begins many words. */
const SHORT_TITLE = part`[哥姐叔姨婶伯嫂爷董导] | 工(?![作程资人业厂具艺会地期商时伤]) | [太生老总氏家]`;
/** Where a word is sure to begin. */
const AT_EDGE = part`(?<!${HAN}) | (?<=${BREAK} | [和问同给有喊帮陪床位个])`;
const NAME = part`${SURNAME} (?:\x20{0,2} ${HAN}){1,2}`;
/** The label of a field that holds a name. */
const ROLE = part`姓\x20{0,3}名 | 名字 | 户名 | 签[名字收] | 署名 | [出列缺]席 | 主持 | 记录 | 请假 | 经[办手] | [复审]核 | 制[单表] | 抄送
  | [原被]\x20{0,2}告 | 患儿 | 客户 | 业主 | 房东 | 租客 | 司机 | 家[长属] | [父母]亲 | 配偶 | 法\x20?官 | 经理 | 主任 | 骑手 | [人员师者方长]`;

/** What follows 姓名 in an empty form or in a table's headings. */
const NEXT_LABEL = part`[性年出电身联拼] | ${anyOf(`
  部门 职[务位称] 岗位 单位 公司 手机 [工学序编卡账]号 班级 备注 生日 [地住]址 邮箱 微信 证件 民族 籍贯 学历 关系 日期 金额 成绩 科室 签[名字到]`)}`;

export const RELATION = anyOf(`
  儿子 女儿 [长次幼之][子女] 儿媳 女婿 孙子 孙女 外孙女? 侄[子女] 丈夫 妻子 老公 老婆 爱人 配偶 老伴 [父母]亲 表[哥姐弟妹] 堂[哥姐弟妹]
  [男女]友 室友 同事 邻居 闺蜜 患儿 患者 上级 业主 房东 租客 司机 本人 候选人 联系人 负责人 法定代表人 当事人 被告人 被害人 证人 绰号 小名 昵称`);
/** A doubled pet name, or a name that ends the clause. */
const NAME_AFTER_RELATION = part`(?<twice>${NAME_CHARACTER}) \k<twice> | (?![和都来那]) ${SURNAME} ${NAME_CHARACTER}{1,2} (?!${HAN})`;

/** Surnames that are far more often a preposition or the like. */
const PARTICLE = '[和向于班来都那]';

const BY_CONTEXT = [
  // 邵经理 and 樊姐.
  pattern`(?<it>${PLAIN_SURNAME}) (?:${TITLE} | ${SHORT_TITLE})`,
  // 李局 and 王处.
  pattern`${AT_EDGE} (?<it>${PLAIN_SURNAME}) [局处队科校院]`,
  // A surname that is also a word needs a surer title, as in 方女士, or the start of a word.
  pattern`(?!${PARTICLE}) (?<it>${SURNAME}) (?:某 | 先生 | 女士 | 小姐)`,
  pattern`${AT_EDGE} (?!${PARTICLE} | 师 | (?<=有)关 | (?<=对)方) (?<it>${SURNAME}) (?:${TITLE} | [哥姐叔姨婶])`,
  // 老李, 大刘 and 小高, but not 小区 or 养老金.
  pattern`(?:[老小阿] | ${AT_EDGE} 大 (?![陆梁])) ${PLAIN_SURNAME}`,
  pattern`(?:${AT_EDGE} 小 | (?<![养古衰年敬元]) 老) (?![师时区路来国母门和都那乐包米麦火车农战党房花]) ${SURNAME}`,
  // 芳姐 and 阿凯, where the given name is all there is.
  pattern`${AT_EDGE} (?![大小老表堂师学帅空哥姐一二三四五俩个位亲干和给问喊帮墨]) (?<it>${NAME_CHARACTER}) [哥姐] (?![们妹弟哥姐伦斯])`,
  pattern`${AT_EDGE} (?<it>阿 (?![姨婆公妈爸里拉莫司奇尔克富根联胶托昔米]) ${NAME_CHARACTER})`,
  // 女儿朵朵.
  pattern`${RELATION} (?<it>${NAME_AFTER_RELATION})`,
  // 免贵姓缪.
  pattern`(?<![百同]) 姓 (?<it>${SURNAME})`,
  // Half hidden already: 王某明, 李*华 and 张某甲. Markdown's bold is no mask.
  pattern`(?<it>${PLAIN_SURNAME} 某{1,2} ${NAME_CHARACTER}?) (?!${HAN}) | (?<!\*\* ${HAN}{1,8}) ${SURNAME} [*x×]{1,2} ${HAN}? (?![a-z\d${HAN}])`,
  pattern`${SURNAME} 某{1,2} (?:[甲乙丙丁] | \d (?![\d.年月日岁万元]))`,
  // After 姓名 anything is a name, but the next field's label.
  pattern`(?:姓\x20{0,3}名 | 户名) [\x20:|\t]{1,4} (?!${NEXT_LABEL}) (?<it>${HAN} (?:[\x20·]? ${HAN}){1,2} | ${HAN}{4}) (?![${HAN}:])`,
  // 经办人(签字):高原.
  pattern`${ROLE} (?:\([^()\n]{1,6}\))? [\x20:|\t]{1,4} (?<it>${NAME}) (?![${HAN}:])`,
  // 我叫高原.
  pattern`(?:名叫 | [我他她]叫 | 我是 | 名为 | 中文名 | 兹证明) (?!${RELATION} | ${TITLE}) (?<it>${NAME}) (?!${HAN})`,
  // 有个叫黑皮的, and a screen name, which may be any words.
  pattern`(?:[个位名] 叫 | 名叫 | 自称) [“"]? (?<it>${NAME_CHARACTER}{2,4}) [”"]? 的`,
  pattern`(?:昵称 | 网名 | 微信名 | 绰号 | 外号) (?:: \x20? | [是叫为]? [“"]) (?<it>[\p{L}\d_]{2,16})`,
  // Before a sex, a number of one's own, or the time of a chat's message.
  pattern`(?<!${HAN}) (?<it>${NAME}) (?<![号牌码卡是为到用]) [\s,(:|]{0,3} (?:[男女] [\s,)|] | ${BLOT} | 身份证)`,
  // 同行人向往(…), where a bracket says more about the person.
  pattern`(?<=${HAN}{2}人) (?<it>${NAME}) \( (?:[男女\d] | ${BLOT})`,
  pattern`^ (?<it>${HAN}{2,4}) \x20{1,3} (?:[\d/-]{5,10}\x20)? \d{1,2}:\d\d (?::\d\d)? \r?$`,
];

const LIST_ITEM = pattern`(?<!${HAN}) ${HAN} \x20{0,2} ${HAN}{1,3}? (?=[、,。;()\s等]|$)`;
/** A line of a roll call: 3. 夏天 请假. */
const NUMBERED_ITEM = pattern`^ \d{1,3} [.、)\x20] \x20? (?<it>${NAME}) (?!${HAN})`;
const LONGEST_ITEM = 40;
const surnameEnd = matcherAt(SURNAME);
/** These two are too loose to use but for the names that a text is known to hold. */
const SURNAME_IN_USE = pattern`(?<it>${SURNAME}) (?:${TITLE} | [哥姐叔姨婶工董]) | (?<=[老小]) (?![师时]) ${SURNAME}`;
const CALLED_BY_ONE_CHARACTER = pattern`(?<=^|[。!?:@“]) ${HAN} (?=[,!~]) | (?<=${AT_EDGE} [阿小]) ${HAN} | ${HAN} (?=[哥姐]) | ${AT_EDGE} (?<twice>${HAN}) \k<twice>`;

export function peopleIn(plain: string): Detail[] {
  return typed('person', [...matchesOfAll(BY_CONTEXT, plain), ...speltNamesIn(plain)]);
}

/** What looks like a name, in a list that has one. */
export function listedWith(people: Stretch[], plain: string): Detail[] {
  const named = new Coverage(plain.length, people);
  const follows = ({ start }: Stretch): boolean => plain[start - 1] === '、' && named.has(start - 2);
  const leads = ({ end }: Stretch): boolean => plain[end] === '、' && named.has(end + 1);
  const isName = (item: Stretch): boolean =>
    surnameEnd(plain, item.start) && item.end - item.start < 4
      ? follows(item) || leads(item)
      : follows(item) && leads(item);
  const numbered = matchesOf(NUMBERED_ITEM, plain).filter((item, i, all) =>
    [all[i - 1], all[i + 1]].some(
      (next) => next && named.holds(next) && Math.abs(next.start - item.start) < LONGEST_ITEM,
    ),
  );
  return typed('person', [...matchesOf(LIST_ITEM, plain).filter(isName), ...numbered]);
}

/** Empty if the name does not begin with one. */
export function surnameOf(name: string): string {
  return name.slice(0, surnameEnd(name, 0) ?? 0);
}

/** 方总, 老高 and 阿玲, which would be taken for words if nobody's name began or ended so. */
export function familiarNamesIn(plain: string, surnames: Set<string>, lastCharacters: Set<string>): Detail[] {
  const among = (known: Set<string>, rule: RegExp): Stretch[] =>
    matchesOf(rule, plain).filter((use) => known.has(textAt(plain, use).replace(/(.)\1/u, '$1')));
  const called = among(lastCharacters, CALLED_BY_ONE_CHARACTER);
  return typed('person', [...among(surnames, SURNAME_IN_USE), ...called]);
}

/** A given name, a two-character surname, and each part of a foreign name. */
export function shortFormsOfPerson(name: string): string[] {
  const parts = name.split(/[·/,]|(?<=[a-z]) +(?=[a-z])/i);
  if (parts.length > 1) return parts.filter((each) => each.trim().length > (/[a-z]/i.test(each) ? 2 : 1));
  const whole = name.replace(/\s/g, '');
  const surname = surnameOf(whole);
  if (!/^\p{sc=Han}{3,4}$/u.test(whole) || whole.includes('某')) return [];
  if (whole.length === 4 || surname.length === 2) return [whole.slice(0, 2), whole.slice(2)];
  return surname ? [whole.slice(1)] : [];
}
