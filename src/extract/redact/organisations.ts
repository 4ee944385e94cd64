// Organisations by their endings, and the short forms by which a text goes on to call them.
import type { Stretch } from '../../text/span.ts';
import { typed, type Detail } from './details.ts';
import { anyOf, HAN, matcherAt, matchesOf, matchesOfAll, part, pattern } from './patterns.ts';
import { KNOWN_PLACE, NAME_CHARACTER } from './vocabulary.ts';

const LEGAL_FORM = part`(?:股份|集团)? 有限 (?:责任)? (?:\r?\n)? 公司 | 合伙企业 | 专业合作社 | (?:律师|会计师)事务所`;
const KIND = anyOf(`
  公司 集团 银行 支行 分行 分社 信用社 营业部 医院 卫生院 诊所 药房 大学 学院 学校 中学 小学 幼儿园 法院 检察院 派出所 分局 研究院
  研究所 设计院 工作室 事务所 合作社 基金会 协会 中心 酒店 宾馆 餐厅 超市 商行 经营部 加工厂 厂 店`);
const TRADE = anyOf(`
  科技 技术 信息 网络 智能 生物 医药 医疗 能源 材料 电子 软件 数据 文化 传媒 影视 教育 商贸 贸易 物流 速运 快递 建设 建筑 建工 建材
  工程 置业 地产 房产 物业 餐饮 食品 农业 环保 机械 装备 设备 精密 汽车 服饰 家居 健康 投资 资本 资产 实业 咨询 广告 旅游 航运 航空
  电气 电器 化工 光电 包装 装饰 设计 保险 证券 基金 控股 股份 管理 服务 发展 国际 制造 制药 药业 金融 租赁 通信 电力 互动 工业
  防水 五金 家政 汽修 印刷 纺织 家具 烘焙 搬家 保洁 劳务 钢构 门窗 石材 模具 塑业 木业 纸业 酒业 茶业 乳业 牧业 矿业 重工 车行 口腔`);
const LATIN_FORM = anyOf(
  String.raw`Ltd Limited LLC LLP Inc Corp Corporation GmbH Co\.,?\x20?Ltd AG PLC Pte\.?\x20Ltd`,
);
const BRACKETS = part`\( ${HAN}{2,6} \)`;
const BANK = anyOf('工行 建行 农行 中行 招行 交行 邮储 浦发 农商行 农信社');

const REGISTERED = pattern`(?:${NAME_CHARACTER} | [a-z] | ${BRACKETS}){2,18} ${LEGAL_FORM}`;
/** A registered name of this length is taken to be whole. */
const WHOLE_NAME = 9;
const BY_FORM = [
  // 工行, but not 施工行为.
  pattern`${BANK} (?![业为动政走])`,
  // 实验二小 and 市三院.
  pattern`(?:实验 | [省市县区镇] | ${KNOWN_PLACE}) 第? [一二三四五六七八九十]{1,3} [小中院] (?![时心全])`,
  // 师大附中.
  pattern`${NAME_CHARACTER}{2,4} 附 [一二三]? [小中院]`,
  // 他跳槽去了鲸跃, where the brand is all there is.
  pattern`(?:跳槽[去到]了? | 跳去了? | 入职了) (?!一[家所个] | [别哪大外国]) (?<it>${NAME_CHARACTER}{2,4}) (?!${NAME_CHARACTER})`,
  // 开了家叫半日闲的咖啡馆.
  pattern`[家间所] 名?叫做? [“"]? (?<it>${NAME_CHARACTER}{2,6}) [”"]? 的`,
  // 毕业于江城财经学院.
  pattern`(?:单位 | [就任供]职于 | 入职 | 毕业于 | 就读于) (?!一[家所个]) (?<it>${NAME_CHARACTER}{2,12} ${KIND})`,
  // Lingdong Tech Co., Ltd.
  new RegExp(part`\b (?:\(? [A-Z][\w&-]{0,20} [,)]? \x20){1,5} ${LATIN_FORM} \b \.?`, 'g'),
  // 以下简称“澄屿”, but not “甲方”.
  pattern`(?:简称 | 下称 | 以下称) [为:\x20]{0,2} [“"「『‘']? (?!${anyOf('[甲乙丙丁买卖双各]方 本 该 公司 目标公司 [原被]告 合同 协议')})
    (?<it>[${HAN}a-z\d]{2,12}) [”"」』’')]`,
  // A form's field.
  pattern`(?:单位 | 公司 | 企业 | 开户行 | 开户银行 | 雇主 | 学校 | 院校 | 供应商) (?:名称)? : \x20{0,2} (?<it>(?:${NAME_CHARACTER} | ${BRACKETS}){3,24}) (?![${HAN}:])`,
];

/** The rest of a name that the model cut short, or of a branch's. */
const endingEnd = matcherAt(part`(?:
  \x20? (?:${TRADE} (?![员师部]) | ${KIND} | ${LEGAL_FORM} | \((?:特殊)?(?:有限|普通)合伙\))
  | ${BRACKETS}? ${NAME_CHARACTER}{0,8}? (?:${LEGAL_FORM} | [分支]公司 | [分支]行 | 分[社局院所店] | 派出所 | 营业部)
){1,4}`);
const PLACE_PREFIX = new RegExp(
  part`^ (?:${KNOWN_PLACE} [省市]? | ${HAN}{2,3} [省市县区] | [私市县国]立)*`,
  'u',
);
/** Words that are no part of a brand. */
const GENERIC = new RegExp(
  part`${TRADE} | ${KIND} | ${KNOWN_PLACE} | 有限 | [第省市县区(] | ${anyOf(`
    人民 中级 高级 中央 国家 全国 世界 联合 社区 卫生 职业 师范 理工 医科 财经 实验 附属 综合 儿童 农村 商业 地方 专业 工商 交通 公安
    律师 会计 海洋 财产 创业 新闻 经济 社会 科学 企业 开发 建设 石油 铁路 电信 有色 钢铁 纺织 机电 外国 政法`)}`,
  'u',
);
const BRAND_AND_TRADE = new RegExp(part`^ (?!${TRADE}) (?:(?!的) ${HAN}){2,8} (?:${KIND} | ${TRADE}) $`, 'u');
/** A state body's or a society's name begins with ordinary words, and a firm's with its brand. */
const FIRM = new RegExp(
  part`^ (?!中国|中华) ${HAN}{2} .* (?:${LEGAL_FORM} | ${TRADE} | 公司 | 集团 | 酒店 | [厂店)]) $`,
  'u',
);

/** `likely` are the model's, which knows better than a rule where a name begins. */
export function organisationsIn(plain: string, likely: Stretch[]): Detail[] {
  const ends = new Set(likely.filter(({ start, end }) => end - start >= WHOLE_NAME).map(({ end }) => end));
  const registered = matchesOf(REGISTERED, plain).filter(({ end }) => !ends.has(end));
  return typed('org', [...registered, ...matchesOfAll(BY_FORM, plain)]);
}

export function endsLikeOrganisation(text: string): boolean {
  return BRAND_AND_TRADE.test(text);
}

export function withEnding<S extends Stretch>(name: S, plain: string): S {
  return { ...name, end: endingEnd(plain, name.end) ?? name.end };
}

/** 澄屿, 澄屿信息 and so on, of 杭州澄屿信息技术有限公司. */
export function shortFormsOfOrganisation(name: string): string[] {
  const latin = /^[a-z]{4,}/i.exec(name);
  if (latin) return [latin[0]];
  const rest = name.replace(/\s/g, '').replace(PLACE_PREFIX, '');
  if (rest.length < 4 || !FIRM.test(name)) return [];
  // A small town's name may still stand before the brand.
  return [rest, rest.slice(2)].flatMap((from) => {
    const generic = from.search(GENERIC);
    if (generic >= 0 && generic < 2) return [];
    return from !== rest && rest.search(GENERIC) < 4 ? [] : [2, 3, 4].map((length) => from.slice(0, length));
  });
}
