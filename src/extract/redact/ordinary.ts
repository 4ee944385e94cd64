// Ordinary words that the model takes for names, or for part of one.
import type { Detail } from './details.ts';
import { isJargon } from './latin.ts';
import { anyOf, HAN, matcherAt, matchesWithin, part, pattern } from './patterns.ts';
import { RELATION, TITLE } from './people.ts';
import { BLOT } from './plain.ts';
import { KNOWN_PLACE, SURNAME } from './vocabulary.ts';

const DEPARTMENT = part`${anyOf('人事 人力资源 人资 行政 财务 市场 销售 售后 外贸 研发 技术 质量 项目 采购 法务 运营 产品 客服 工程 生产 仓储')} [部处科组]
  | ${anyOf('心?[内外] 儿 妇?产 呼吸 急诊 骨 眼 口腔 皮肤 检验 影像 放射')} 科 | 统一社会 (?:信用 (?:代码)?)?`;
const ROLE = part`${RELATION} | ${anyOf('保姆 工友 猎头 客户 客服 出纳 [甲乙丙]方 [原被]告人? 被?执行人 申请人 [托承]运人 陈述人 C[EFOT]O HR(?:BP)?')}`;
/** What every firm, court or form has. */
const COMMON_NOUN = pattern`^ (?:[本该贵我子分总] | 目标)? (?:${ROLE} | ${TITLE} | ${DEPARTMENT} | .{0,3}[内外儿产]科 | ${anyOf(`
  [男女] [周例晨年]会 周[一二三四五六日末] [今明昨][天日年] 车[辆号牌] 支付宝 [号大小]?[货轿客]?车 [中大]巴 部门 同行 中共 交警队? 工会 管理处 接龙 工单 vx
  公司 集团 单位 银行卡? 医院 学校 法院 中心 董事会 监事会 股东会 委员会 [家业村居]委会 物业 微信 被?执行 后勤 拼音 经办 开户行 Dear Name Tel Mob
  顺?祝?商祺 [谨敬]启 盼复 [春秋冬]安 查[体询封] 原审 民[国族] 国籍 .族 [大二三四][姑舅姨] [壹贰叁肆伍陆柒捌玖拾佰仟万]{3,}`)}) $`;
/** The stems of drugs' names, which the model takes for foreigners'. */
const DRUG = part`.. (?:他汀 | 沙[坦星] | 地平 | 托洛尔 | 托普利 | 莫西林 | 霉素 | 拉唑 | 唑仑 | 奈德 | 昔布 | 吡格雷 | 格瑞洛 | 单抗 | 替尼 | 列[净汀] | 双胍 | 洛芬)`;
/** Figures alone, a flight, a standard, a test or a drug. */
const IS_THING = new RegExp(part`^\P{L}*$ | ^[A-Z]{2,4} [\x20-]? \d+$ | ^[a-z]$ | ${DRUG}$`, 'u');
const MAKE = part`大众 | [丰本]田 | 日产 | 别克 | 奥迪 | 宝马 | 奔驰 | 比亚迪 | 特斯拉 | 五菱 | 吉利 | 格力 | 海尔 | 小天鹅 | 华为 | 苹果`;
/** What is taken or suffered from, and goods. A make may be an employer, so it needs a plate, a colour or the like. */
const opensThing = matcherAt(part`(?<=[服加]用 | 口服 | 患有 | 诊断[:为])
  | (?<=${BLOT} 号? | 色的? | [\d年]款 | [一两][辆台部]) ${MAKE} | ${MAKE} 牌? (?:空调 | 冰箱 | 洗衣机 | 手机 | [轿货]车)`);
/** A dose, or the ending that makes a drug or a disease of a foreign name. */
const closesThing = matcherAt(part`(?<![a-z]) (?:片 | 胶囊 | 注射液 | 颗粒 | 胰岛素 | 综合征 | 氏[病征]
  | 病(?!${HAN}) | 征[阴阳(] | (?<=征)[阴阳]性 | \x20? [\d.]{1,6} \x20? (?:[mμu]?g | ml | iu | 毫克) (?![a-z]))`);
/** A country by itself, as in a table's cell. */
const barePlaceEnd = matcherAt(part`(?<!${HAN}) ${KNOWN_PLACE} (?![${HAN}(\r\n] | \x20${HAN})`);

/** A name may span lines, so `$` will not do. */
const END = '(?![^])';
/** 孙子涵 and 房东明 are whole names. */
const LEAD = part`(?!孙 | ${HAN}{3}$) (?:${ROLE} | ${DEPARTMENT} | (?:全资|控股)?子公司 | 物业 | [现曾]任) [\x20-]?`;
/** Of 同事王总, only 王: the rest helps a reader, and tells little. */
const PERSON = pattern`^ ${LEAD}? (?<it>[^]+?) (?:(?!某) ${TITLE} | ${ROLE} | 夫妇 | [叔姨婶妈] | (?<=${SURNAME}) (?<!${HAN}{2}) [哥姐董工局生太])? ${END}`;
/** Less its department, ward or class. */
const ORGANISATION = pattern`^ ${LEAD}? (?<it>[^]{2,}?) (?:${DEPARTMENT} | ${ROLE} | 户口 | 存折
  | (?<=.{2} (?:公司 | [医学法]院 | [大中小]学 | 幼儿园 | 出版社)) (?!.*(?:营业|经营)部) [^院司]{1,7} [部科室班书])? ${END}`;

export function isCommon(text: string): boolean {
  return text.replace(/\s/g, '').search(COMMON_NOUN) === 0;
}

export function isOrdinary({ start, end, type }: Detail, plain: string): boolean {
  const text = plain.slice(start, end);
  if (type === 'org' && (/^[a-z]+$/.test(text) || barePlaceEnd(plain, start) === end)) return true;
  if (opensThing(plain, start) ?? closesThing(plain, end)) return true;
  return isCommon(text) || isJargon(text) || IS_THING.test(text);
}

/** Less the roles and titles at its edges. */
export function trimmed<D extends Detail>(name: D, plain: string): D {
  if (name.type === 'place' || isOrdinary(name, plain)) return name;
  return { ...name, ...matchesWithin(name.type === 'person' ? PERSON : ORGANISATION, plain, name)[0] };
}
