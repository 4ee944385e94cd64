// Names in Latin letters. The model has read little English, and takes much of it for names.
import type { Stretch } from '../../text/span.ts';
import { anyOf, matchesOf, matchesWithin, part, textAt } from './patterns.ts';

const SPELT_SURNAME = anyOf(`
  wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song tang han feng deng cao
  peng zeng xiao tian dong yuan pan yu jiang cai du ye cheng su wei lu lv lyu ding ren shen yao cui zhong tan fan jin shi liao jia
  xia fu fang bai zou meng xiong qin qiu yin xue yan duan lei hou tao gu mao hao gong shao wan qian dai mo kong xiang chang wen
  kang niu xing qi yi qiao pang ni zhuang nie yue zhai zhan ou geng guan lan jiao zuo gan bao ning shu ruan ke ji mei tong ling bi
  pei huo miao sheng qu weng hong ouyang chan wong lee leung cheung lau ng ho lam chow tsang fung yip kwok tsai hsu chiu lim`);
/** What takes a capital in letters, forms and logs without being a name. May, June and Will may be one. */
const COMMON_WORD = anyOf(`
  The This That These Those There It Its We Our You Your They Their She His Her My If In On At As By For From To Of With And But Or
  Not No Yes All Any Each When What Where Which Who How Why Is Are Was Were Has Have Can Could Would Should Please Thanks? Hi Hello Dear
  Best Kind Regards Sincerely Mrs? Ms MR MS Miss Dr Prof Sir Madam Team Re Fwd Cc Subject Sent Date Time Name Tel Phone Mobile Email
  Address Passport Note Total Amount Status Error Warning Info Debug ERROR WARN INFO DEBUG Manager Director Engineer Senior Sales
  Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March July August September October November December`);
/** What office Chinese borrows, and a table's headings. */
const JARGON = new RegExp(
  `^${anyOf(`
  C[EFOT]O HR HRBP VP PM OKR KPI [DM]AU GMV ROI API SDK CRM ERP OA SaaS PPT PDF Excel Word App Bug Demo Offer Base OK
  Android iOS Windows Linux Java Python Go SQL MySQL Redis Kafka Docker Kubernetes React Vue WhatsApp WeChat Zoom
  id idcard name dob phone mobile email company city address user`)}$`,
  'i',
);
const WORD = part`(?!${COMMON_WORD}\b) (?:[A-Z][a-z]{1,14} (?:-?[A-Z][a-z]{1,7} | -[a-z]{2,7})? | [A-Z]{2,14} (?:-[A-Z]{2,7})?) \b`;
/** Between the words of a name, with any middle initial. */
const JOINT = part`\x20 (?:[A-Z]\.\x20?)? | /`;
const CAPITALISED = new RegExp(part`(?<![\w.-]) ${WORD} (?!-\d) (?:${JOINT} ${WORD}){0,5}`, 'g');
const FULL_NAME = new RegExp(part`\b ${WORD} (?:(?:${JOINT} | ,\x20?) ${WORD}){1,2}`, 'g');
const HAS_SURNAME = new RegExp(String.raw`\b${SPELT_SURNAME}\b`, 'i');
/** After a greeting, a title, a form's label or a letter's close. */
const ADDRESSED = new RegExp(
  part`(?:\b ${anyOf('Mrs? Ms Miss Dr Prof Dear Hi Hello Name Attn')} [.:]? \x20 | (?:英文名字? | 拼音 | 姓名 | [旅乘]客 | 人(?=:)) [:是叫\x20]{0,3}
  | \b (?:[Rr]egards | Sincerely | Thanks | Best) , \s{1,4})
  (?<it>${WORD} (?:${JOINT} ${WORD}){0,2})`,
  'dg',
);
const IN_PROSE = /[a-z][,.:]? [a-z]/i;

export function speltNamesIn(plain: string): Stretch[] {
  const full = matchesOf(FULL_NAME, plain).filter((name) => HAS_SURNAME.test(textAt(plain, name)));
  return [...full, ...matchesOf(ADDRESSED, plain)];
}

export function isJargon(text: string): boolean {
  return JARGON.test(text);
}

/** Whether a stretch is English with more English in or beside it. A lone word among Chinese ones is not. */
export function isEnglish({ start, end }: Stretch, plain: string): boolean {
  return (
    /^[\s!-~]+$/.test(plain.slice(start, end)) && IN_PROSE.test(plain.slice(Math.max(0, start - 3), end + 3))
  );
}

/** The runs of words in an English stretch that could be names. */
export function properNounsIn(stretch: Stretch, plain: string): Stretch[] {
  return matchesWithin(CAPITALISED, plain, stretch);
}
