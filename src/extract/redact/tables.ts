// In a table, a heading speaks for its whole column.
import type { Stretch } from '../../text/span.ts';
import type { Detail, DetailType } from './details.ts';
import { anyOf, matchesOf, pattern, textAt } from './patterns.ts';

const HEADINGS: [DetailType, string][] = [
  ['email', '邮箱 邮件 email e-mail'],
  ['id', '身份证 身分证 证件'],
  ['credit', '信用代码 税号'],
  ['phone', '电话 手机 联系方式 phone tel mobile'],
  ['card', '卡号 账号 帐号 银行卡'],
  ['passport', '护照'],
  ['plate', '车牌 车号'],
  ['case', '案号'],
  ['wechat', '微信 wechat qq'],
  ['birth', '出生 出生日期 出生年月日? 生日 dob birthday birth_?date'],
  ['address', '地址 住址 住所 房号 address'],
  [
    'person',
    '姓名 名字 拼音 英文名 户名 联系人 负责人 收件人 收货人 经办人 申请人 家长 学生 员工 患者 业主 司机 ^(?:full_?)?name',
  ],
  ['org', '公司 公司名称 单位名称 工作单位 企业名称 供应商 开户行 学校 院校 company'],
];
const KINDS = HEADINGS.map(([type, words]): [DetailType, RegExp] => [
  type,
  new RegExp(`^[^:\\d]{0,6}${anyOf(words)}(?:号|号码)?$`, 'i'),
]);

const LINE = pattern`[^\r\n]+`;
/** The first that a line holds is its separator. */
const SEPARATORS = [/\t/, /\|/, /,/, /;/, / +/];
/** A CSV cell in quotes may hold the separator. */
const QUOTED = /"[^"]{0,400}"/g;
const FEWEST_COLUMNS = 2;
const LONGEST_HEADING_LINE = 400;

export function columnsIn(plain: string): Detail[] {
  const found: Detail[] = [];
  let table: { separator: RegExp; types: (DetailType | undefined)[] } | undefined;
  for (const line of matchesOf(LINE, plain)) {
    const text = textAt(plain, line);
    const cells = table ? cellsOf(text, table.separator) : [];
    if (cells.length !== table?.types.length) {
      table = text.length > LONGEST_HEADING_LINE ? undefined : tableUnder(text);
      continue;
    }
    for (const [column, { start, end }] of cells.entries()) {
      const type = table.types[column];
      if (type && /[\p{L}\d]{2}|\p{L} +\p{L}/u.test(text.slice(start, end)))
        found.push({ start: line.start + start, end: line.start + end, type });
    }
  }
  return found;
}

function tableUnder(line: string): { separator: RegExp; types: (DetailType | undefined)[] } | undefined {
  const separator = SEPARATORS.find((candidate) => candidate.test(line));
  // A line with values in it is a form's, whose labels stand beside them.
  if (!separator || /[:。]|\d{3}/.test(line)) return undefined;
  const types = cellsOf(line, separator).map((cell) => {
    const heading = textAt(line, cell).replace(/[ *]/g, '');
    return KINDS.find(([, kind]) => kind.test(heading))?.[0];
  });
  return types.length >= FEWEST_COLUMNS && types.some(Boolean) ? { separator, types } : undefined;
}

/** Less the blanks and quotes around each. */
function cellsOf(line: string, separator: RegExp): Stretch[] {
  const bare = line.replace(QUOTED, ({ length }) => `"${'_'.repeat(length - 2)}"`);
  let from = 0;
  return bare.split(separator).map((cell) => {
    const value = cell.trim().replace(/^"|"$/g, '');
    const start = bare.indexOf(value, from);
    return { start, end: (from = start + value.length) };
  });
}
