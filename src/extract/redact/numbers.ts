// Numbers and codes, by their shape or by the words before them. No checksum is tested: a mistyped number still tells.
import type { Stretch } from '../../text/span.ts';
import { phonesIn } from '../contacts.ts';
import { DATE } from './births.ts';
import { Coverage, typed, type Detail, type DetailType } from './details.ts';
import { emailAddressesIn } from './emails.ts';
import { anyOf, HAN, matchesOf, matchesOfAll, part, pattern, textAt } from './patterns.ts';

/** What may stand between two characters of a number. */
const GAP = part`[\x20.·_-]{0,3} (?:\r?\n[\x20·-]{0,8})?`;
const [BEFORE, AFTER] = [part`(?<![a-z\d])`, part`(?![a-z\d])`];
const [DIGIT, SIGN] = [part`${GAP} [\d*]`, part`${GAP} [a-z\d*]`];
const BLANKS = part`\s{0,4}`;
const PROVINCE = '[京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼使]';
const UNIT = anyOf('元 万 亿 块 美元 港元 欧元 日元 吨 公斤 千克 平方 立方 公里 米 股 人次 人民币 字节 %');
const SPOKEN = '[〇零一幺二两三四五六七八九壹贰叁肆伍陆柒捌玖⓪①-⑨❶-❾]';
const YEAR = part`[(〔\[【] ${BLANKS} (?:19|20)\d\d ${BLANKS} [)〕\]】]`;
const SERIAL = part`${BLANKS} 第? ${BLANKS} \d{1,8} ${BLANKS} 号`;

/** A region, a date of birth and a serial. Stars may stand for some of it. */
const MAINLAND_ID = pattern`(?<!\d) [1-9] ${DIGIT}{5} ${GAP} [12*] ${GAP} [890*] ${DIGIT}{9} ${GAP} [\dx×*] (?![\d*])`;
/** K482716(3), and Macao's 1234567(8). */
const HONG_KONG_ID = pattern`${BEFORE} (?:[a-z]{1,2}\x20?\d{6} | \d{7}) \x20? \([\da]\)`;
const TAIWAN_ID = pattern`${BEFORE} [a-z][12]\d{8} ${AFTER}`;
/** A firm's begins with 9. Another body's is told from an ID by the M after its region. */
const CREDIT_CODE = pattern`${BEFORE} (?:9 ${GAP} [123] ${DIGIT}{6} ${SIGN}{10} | [159] ${GAP} [1-9] ${DIGIT}{6} ${GAP} m ${SIGN}{9}) ${AFTER}`;
const CARD = pattern`(?<![\d.]) [3-69]\d{3} (?:${GAP} [\d*]{4}){3} (?:${GAP} \d{3} | \d{1,2})? (?!\d)`;
/** EJ4827163 and G48271635. */
const PASSPORT = pattern`${BEFORE} (?:(?:e[a-z] | [dsp]e) \x20? ${DIGIT}{7} | [eghcm] ${DIGIT}{8}) ${AFTER}`;
/** 浙A·7K29M and 鲁B1234挂. It has a digit, or 新iPhone would be one. */
const PLATE = pattern`${PROVINCE} \s{0,2} [a-z] (?=${SIGN}{0,5} ${GAP} [\d*]) ${SIGN}{4} (?:${GAP} [挂学警港澳领] | ${SIGN}{1,2} ${AFTER})`;
/** ABC-1234号小客车 and 机车(MJK-6021). */
const TAIWAN_PLATE = pattern`${BEFORE} [a-z\d]{2,4} - [a-z\d]{2,4} (?=号? ${HAN}{0,5} 车) | (?<=车\() [a-z]{2,3} - \d{3,4} ${AFTER}`;
/** (2023)浙0106民初8642号之一, with or without brackets, and a title deed's. */
const COURT_CASE = pattern`(?:(?:${PROVINCE} (?=.{8,18}不动产权))? ${YEAR} | (?<!\d) 20\d\d (?=${PROVINCE}\d)) ${BLANKS} ${HAN} (?:${BLANKS} [${HAN}\d]){1,22}? ${BLANKS} (?<=\d\s{0,4}) 号 (?:之[一二三四五] | 、\d{1,8}号){0,20}`;
/** 临公(交)立字〔2023〕417号: a prosecutor's, the police's or a tribunal's, whose year comes late. */
const AGENCY_CASE = pattern`(?:${PROVINCE} [${HAN}()]{1,12} | (?:(?![以号据]) ${HAN} | \(${HAN}{1,4}\)){2,8}) ${YEAR} ${SERIAL}`;
/** 112年度诉字第318号. */
const TAIWAN_CASE = pattern`(?<!\d) \d{2,4} ${BLANKS} 年度? ${HAN}{1,8} 字 ${SERIAL}`;
/** HCA 1234/2023. */
const HONG_KONG_CASE = pattern`${BEFORE} [a-z]{2,4} \x20? \d{1,6} / (?:19|20)\d\d (?!\d)`;
const POLICE_REPORT = pattern`第 \d{10,24} 号`;
const STARRED_MOBILE = pattern`(?<!\d) 1[3-9]\d [\x20-]? [*x×]{4} [\x20-]? \d{4}`;
const HOTLINE = pattern`(?<!\d) [48]00 [\x20-] \d{3,4} [\x20-] \d{3,4} (?!\d)`;
const SPOKEN_MOBILE = pattern`(?:[一幺壹] [三四五六七八九叁伍柒捌] | (?<!\d) 1[3-9] (?=[\d\x20-]{1,10} ${SPOKEN}{2})) (?:[\x20,、-]? (?:${SPOKEN} | \d)){9}`;
const SPOKEN_NUMBER = pattern`${SPOKEN} (?:\x20? ${SPOKEN}){7,} x?`;

const SHAPES: [DetailType, RegExp[]][] = [
  ['id', [MAINLAND_ID, HONG_KONG_ID, TAIWAN_ID]],
  ['credit', [CREDIT_CODE]],
  ['card', [CARD]],
  ['passport', [PASSPORT]],
  ['plate', [PLATE, TAIWAN_PLATE]],
  ['case', [COURT_CASE, AGENCY_CASE, TAIWAN_CASE, HONG_KONG_CASE, POLICE_REPORT]],
  ['wechat', [pattern`wxid_[\w-]{1,40}`]],
  ['phone', [STARRED_MOBILE, HOTLINE, SPOKEN_MOBILE]],
  ['number', [SPOKEN_NUMBER]],
];

const NUMBER = part`(?:\(?\+?\d{1,4}\)\x20?|\+)? [a-z]{0,3} \x20? \d ${DIGIT}{4,28} [a-z\d]{0,12}`;
/** Another country's may have letters anywhere. */
const PAPER = part`${NUMBER} | (?=[a-z]{0,4}\d) [a-z\d]{7,20} ${AFTER}`;
const ACCOUNT = part`[a-z\d] (?:\.? [\w-]){3,39}`;
const MESSENGER = '微信 薇信 威信 微号 加v v信 wechat weixin wx vx 抖音 小红书 微博 钉钉 telegram skype';
/** The words that announce each type, and what then counts as one. */
const CUES: [DetailType, words: string, value: string][] = [
  ['id', '身份证 身分证 身份号码 证件 驾驶证 驾照 社保 医保 居留证 统一编号', PAPER],
  ['credit', '信用代码 税号 识别号 机构代码 注册号 营业执照', part`\d ${SIGN}{7,19} ${AFTER}`],
  [
    'phone',
    '电话 手机 座机 传真 热线 直线 致电 [请事就可]打 拨打 联系方式 tel phone mobile fax whatsapp',
    NUMBER,
  ],
  ['card', '卡号 银行卡 信用卡 储蓄卡 账号 帐号 账户 帐户 户口', NUMBER],
  ['card', '尾号 尾数 后四位 末四位 后五码 末五码 卡(?=\\(\\d{4}\\))', part`\d{4,6}`],
  ['passport', '护照 通行证 台胞证 回乡证 passport', PAPER],
  [
    'plate',
    '车牌 车号 牌照 号牌',
    part`(?=[a-z\d\x20·-]{0,6}\d) [a-z\d]{2,4} [\x20·-]? [a-z\d]{2,5} ${AFTER}`,
  ],
  ['wechat', `${MESSENGER} qq (?<![a-z])v(?=:) line(?=\\x20?id)`, ACCOUNT],
];
/** A few words or signs, such as 号码是, and perhaps a line's end. */
const AFTER_CUE = part`(?:[\x20(]?(?:id | no\b))? [^a-z\d。,;\n]{0,8}? (?:\r?\n)? ${BEFORE}`;
const CUED = CUES.map(([type, words, value]): [DetailType, RegExp] => [
  type,
  pattern`${anyOf(words)} ${AFTER_CUE} (?<it> (?!\x20) ${value}) (?![\d@] | \x20?${UNIT})`,
]);

/** Letters with an underscore or with digits, as people make up for an account. It may be far from the word 微信. */
const HANDLE = pattern`(?<![\w@./\\-]) (?=[a-z][\w-]{5,23}(?![\w@/-]|\.\w)) (?:[a-z\d-]+_[\w-]+ | [a-z-]{4,}\d{2}[\w-]* | [a-z]{2,3}\d{5}[\w-]*)`;
const SPEAKS_OF_MESSENGER = new RegExp(anyOf(`${MESSENGER} 加我 好友`), 'i');

/** Dates, times, amounts, ranges of pay, standards and the numbers of a list's items, whose digits say nothing of a person. */
const QUANTITY = pattern`
  (?<![\d.-]) (?:${DATE} | (?:19|20)\d\d [./-] (?:(?:19|20)\d\d | 1[0-2] | 0?[1-9])) (?!\d)
  | (?<!\d) \d{1,2} : \d\d
  | (?<![\d.]) \d{1,9} \. \d{1,2} (?![\d.])
  | (?<![\d.]) [\d.]{1,12} \x20? ${UNIT}
  | (?<![\d-]) [1-9]\d{1,3}00 [-~] [1-9]\d{1,3}00 (?![\d-])
  | (?<!\d) \d{1,3} [岁点个月日]
  | ^ \d{1,2} (?:[.、)\t] (?!\d) | \x20 (?=${HAN}))
  | ${BEFORE} (?:gb | iso | iec | jgj | [a-z]{2}(?=/t)) (?:/t)? \x20? [\d.]{2,8} (?:[-:]\d{4})? (?!\d)
  | [¥￥$€] \x20? [\d.]{1,15}`;
const LETTER_OR_DIGIT = pattern`[a-z\d]`;
/** Eight digits or more, with any letters that are stuck to them. */
const RUN = pattern`(?:${BEFORE} [a-z]{1,4})? \d (?:${GAP} [\d*]){7,} [a-z\d]{0,12} (?:#\d{1,5})?`;
/** Letters mixed with digits, as in a policy's or a chassis's number. */
const LOOSE_CODE = pattern`${BEFORE} (?=[a-z\d]{0,16}\d{5}) (?=\d{0,24}[a-z]) [a-z\d]{8,32} ${AFTER}`;

export function numbersIn(plain: string): Detail[] {
  const known = [
    ...typed('phone', phonesIn(plain)),
    ...emailAddressesIn(plain),
    ...SHAPES.flatMap(([type, shapes]) => typed(type, matchesOfAll(shapes, plain))),
  ];
  const shaped = new Coverage(plain.length, known);
  const rest = plain.replace(QUANTITY, (quantity) => ','.repeat(quantity.length));
  // Two numbers side by side also make one run, which must not join them.
  const isNew = (stretch: Stretch): boolean =>
    matchesOf(LETTER_OR_DIGIT, textAt(rest, stretch)).some(({ start }) => !shaped.has(stretch.start + start));
  const loose = [
    ...CUED.flatMap(([type, cued]) => typed(type, matchesOf(cued, plain))),
    ...typed('wechat', SPEAKS_OF_MESSENGER.test(plain) ? matchesOf(HANDLE, plain) : []),
    ...typed('number', [...matchesOf(RUN, rest), ...matchesOf(LOOSE_CODE, plain)]),
  ];
  return [...known, ...loose.filter(isNew)];
}
