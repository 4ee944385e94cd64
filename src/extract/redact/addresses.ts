// An address is a chain of clues, such as places, a street and numbers, with little between them.
import type { Stretch } from '../../text/span.ts';
import { byStart, typed, type Detail } from './details.ts';
import { anyOf, HAN, matcherAt, matchesOf, matchesOfAll, part, pattern, textAt } from './patterns.ts';
import { BREAK, NAME_CHARACTER } from './vocabulary.ts';

/** 12, B2, 3-501, A or 十二. */
const COUNT = part`(?<![a-z\d] | 月\x20?) [a-z]? \d{1,5} [a-z]? (?:-\d{1,5}){0,3} | (?<![a-z]) [a-z] | [一二三四五六七八九十零百]{1,4}`;
const NUMBERED = part`[第附]? \x20? (?:\d{1,4}、){0,3} ${COUNT} \x20? ${anyOf('号楼 号院 号库 号 栋 幢 座 单元 室 楼 层 房 弄 巷 组 队 社 期 区 段 排 户 门 铺 档 邻 塔 舍 f(?![a-z])')}`;
const SITE = anyOf(`
  街道 大道 大街 路 街 巷 弄 胡同 道 镇 乡 村 屯 社区 小区 花园 家园 苑 公寓 公馆 华庭 大厦 大楼 广场 中心 园区 工业区 开发区 工业园
  产业园 科技园 新村 宿舍 别墅 山庄 市场 商城 新城 邨 底商`);
/** 12-3-501. */
const DASHED = part`(?<![\d-]) [a-z]?\d{1,3} (?:[-#]{1,2}\d{1,4}){1,3} (?![\d-])`;
const CLUE = pattern`${NUMBERED} | ${DASHED} | ${SITE} | [省市区县]`;

/** Any of these in a chain makes it more than a place. */
const STREET_NUMBER = part`(?:${SITE} | [里园城庄院段湾府庭]) \x20? (?:${NUMBERED} | ${DASHED})`;
/** 3幢502 and 502室. */
const ROOM = part`[\da-z] \x20? (?:[栋幢座舍] | 号楼 | 单元) \x20? [\da-z] | \d{3} \x20? 室`;
const IS_DOOR = new RegExp(part`${STREET_NUMBER} | ${ROOM}`, 'iu');
/** With a place in the chain, less will do. */
const IS_SPOT = new RegExp(
  part`${STREET_NUMBER} | ${ROOM} | [\da-z] \x20? [号栋幢座室楼层弄] | [镇村路街] .{1,12} ${DASHED} | [期区] \x20? ${DASHED}
  | [省市区县] .{1,20} (?:[路街巷镇乡村苑园厦] | 小区 | 大道 | 广场 | 公寓 | 工业区) | [省市] .{1,6} [市区县] .{2,20} [^省市区县] $`,
  'iu',
);
/** Smaller than a district. */
const IS_LOCAL = new RegExp(part`${HAN}{2} ${SITE} | ${NUMBERED}`, 'iu');
/** What may lie between two clues of one address. */
const IS_BRIDGE = new RegExp(part`^ (?:${NAME_CHARACTER} | [a-z\d\x20·()_#-]){0,7} $`, 'iu');

const nameEnd = matcherAt(part`${NAME_CHARACTER}`);
/** A flat's number or a side. */
const tailEnd = matcherAt(part`(?:
  [\x20-]? [a-z]? \d{1,5} (?:-\d{1,4}){0,3} (?![\d.:年月日元万点个人]) | [东西南北中前后左右][户院门侧区座楼厅] | 之[\d一二三四五] | [首底顶]层 | 自编\w{1,5} | 门面 | 商?铺 | 对面 | 附近 | 旁边?
){0,3}`);
/** A shop's or a building's name that closes the clause. Nothing follows a flat's number. */
const lastNameEnd = matcherAt(
  part`(?<![室房] | \d{3}) (?!楼下 | 门口 | 业主 | 住户 | 家[中里] | 一带) (?:${NAME_CHARACTER} | [a-z]){1,10} (?=[\t|,;。]|\r?$)`,
);
const LABEL = part`地\x20{0,2}址 | 住\x20{0,2}址 | 住所地? | 居住地 | 现住 | 家住 | 暂住 | 坐落于? | 户籍地 | 所在地 | [营公]场所 | 老家 | (?<![a-z]) add(?:ress)?`;
/** A form's value, up to the next field. */
const LABELLED = pattern`${LABEL} (?:[:\x20\t]{1,4} | [为是在于]) (?<it> (?:(?!电话|手机|邮编|联系)[${HAN}a-z\d#·()-] | \x20(?=\d{1,5}\D)){4,60}) (?![:@.])`;
/** Room 1802, Tower B, 88 Keyuan Road, Pudong. */
const ENGLISH = new RegExp(
  part`\b (?:(?:Room|Rm|Flat|Unit|Suite|Apt|No)\.?\x20? \w{1,6} ,? \x20 (?:[\w/.]{1,14} ,? \x20){0,6}? | \d{1,5} \x20) (?:[A-Z][a-z]{1,14} \x20){1,3}
  ${anyOf('Road Rd Street St Avenue Ave Lane Drive Boulevard Blvd Court Crescent Place Terrace Way')} \b (?:,\x20? [A-Z][\w'’]{1,16} (?:\x20 [A-Z\d][\w'’]{1,16}){0,3}){0,4}`,
  'g',
);
const ROAD = part`${NAME_CHARACTER}{2,5} (?:[路街] | 大道)`;
/** 文三路与学院路交叉口东北角. */
const CROSSROADS = pattern`${ROAD} [与和、]? ${ROAD} 的? (?:交[叉汇界]?路?[口处] | 路?口) (?:[东西南北]{1,2}[角侧])?`;
/** 3-2-1801, which needs no word beside it (a date would end in its year), and 1602的业主. */
const FLAT = pattern`(?<![\w.-]) \d{1,2} - [1-9] - (?!19|20[0-3]\d) \d{1,2} 0\d (?![\d-])
  | (?<![\w.-]) \d{1,2} 0\d (?=的? (?:[业户]主 | 住户 | 租客 | 邻居 | 卫生间 | 厨房 | 阳台))`;
/** 家在金域蓝湾: an estate with no street or number. */
const HOME = pattern`(?:[家住]在 | 家住) (?<it>${NAME_CHARACTER}{2,10} [湾苑府庭园邸郡])`;
const LATIN = String.raw`\p{sc=Latin}\d`;
/** Any language's, by its label, a number and a second word. */
const LABELLED_LATIN = pattern`${LABEL} [:是为\x20]{1,3} (?=[${LATIN}\x20,./]{0,40}\d) (?<it> [${LATIN}/]{1,30} (?:[\x20,./#'-]{0,2} \x20 [${LATIN}/-]{1,30}){2,14}) (?![${LATIN}:@])`;
const LONGEST_NAME = 4;
const BREAKS_NAME = new RegExp(`${BREAK}$`, 'u');

interface Chain extends Stretch {
  opensWithWord: boolean;
  hasPlace: boolean;
}

/** `places` and `organisations` are the model's. A building is often taken for an organisation. */
export function addressesIn(plain: string, places: Stretch[], organisations: Stretch[]): Detail[] {
  const chains = chainsOf(plain, places, organisations)
    .map((chain) => ({ ...chain, end: tailEnd(plain, chain.end) ?? chain.end }))
    .filter((chain) => (chain.hasPlace ? IS_SPOT : IS_DOOR).test(textAt(plain, chain)))
    .map(({ start, end, opensWithWord }) => ({
      start: opensWithWord ? nameStart(plain, start) : start,
      end,
    }));
  // The model cuts 回龙观龙泽苑 in two, and only one part shows what the whole is.
  const local = runsOf(places).filter((run) => IS_LOCAL.test(textAt(plain, run)));
  return typed('address', [
    ...chains,
    ...local,
    ...matchesOfAll([ENGLISH, LABELLED_LATIN, CROSSROADS, FLAT, HOME], plain),
  ]);
}

/** What only the end of a clause bounds, and so must not be looked for in lines that were joined. */
export function openAddressesIn(plain: string, found: Detail[]): Detail[] {
  const labelled = matchesOf(LABELLED, plain).filter((value) => IS_LOCAL.test(textAt(plain, value)));
  const named = found
    .filter((address) => address.type === 'address' && IS_SPOT.test(textAt(plain, address)))
    .map(({ start, end }) => ({ start, end: lastNameEnd(plain, end) ?? end }));
  return typed('address', [...labelled, ...named]);
}

/** Joins the places that touch. */
function runsOf(places: Stretch[]): Stretch[] {
  const runs: Stretch[] = [];
  for (const { start, end } of places.toSorted(byStart)) {
    const last = runs.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else runs.push({ start, end });
  }
  return runs;
}

function chainsOf(plain: string, places: Stretch[], organisations: Stretch[]): Chain[] {
  const words = matchesOf(CLUE, plain);
  const crossroads = matchesOf(CROSSROADS, plain);
  const [isPlace, isWord] = [new Set(places), new Set(words)];
  const chains: Chain[] = [];
  for (const clue of [...places, ...organisations, ...words, ...crossroads].sort(byStart)) {
    const { start, end } = clue;
    let chain = chains.at(-1);
    // A firm is no part of the address that follows it.
    const isAfterFirm = isPlace.has(clue) && chain && !chain.opensWithWord && !chain.hasPlace;
    if (!chain || (start > chain.end && (isAfterFirm || !IS_BRIDGE.test(plain.slice(chain.end, start)))))
      chains.push((chain = { start, end, opensWithWord: isWord.has(clue), hasPlace: false }));
    chain.end = Math.max(chain.end, end);
    chain.hasPlace ||= isPlace.has(clue);
  }
  return chains;
}

/** Where the name before a word such as 路 begins. */
function nameStart(plain: string, word: number): number {
  let start = word;
  while (
    word - start < LONGEST_NAME &&
    start > 0 &&
    nameEnd(plain, start - 1) &&
    !BREAKS_NAME.test(plain.slice(Math.max(0, start - 3), start))
  )
    start--;
  return start;
}
