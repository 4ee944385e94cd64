// The words of a form's labels, and what each says about the text after it.
import type { Stretch } from '../../text/span.ts';
import { containing, exactly, HAN, wordsOf } from './patterns.ts';
import { SURNAME } from './surnames.ts';

/** `other` is another person, and `aside` a fact that has no column. */
export type Role =
  | 'name'
  | 'contact'
  | 'degree'
  | 'school'
  | 'major'
  | 'company'
  | 'title'
  | 'other'
  | 'wanted'
  | 'duties'
  | 'aside';

export interface Label extends Stretch {
  /** With no blanks. */
  words: string;
  role: Role;
  hasColon: boolean;
}

export const RELATIVES =
  '父亲 母亲 父母 爸爸 妈妈 家长 妻子 丈夫 配偶 爱人 老公 老婆 儿子 女儿 哥哥 姐姐 弟弟 妹妹 家属 亲属 监护人 家父 家母';
export const REFEREES = `紧急 证明人 推荐人 介绍人 担保人 内推人 咨询人 联系人 联络人 经办人 发件人 收件人 抄送 上司 上级 导师 指导老师
  指导教师 辅导员 汇报对象 面试官 referee references? supervisor advisor emergency`;
export const WISHES =
  '意向 期望 希望 应聘 应征 求职 申请 申报 目标 报考 竞聘 拟任 志愿 意愿 objective target applying desired';
const APPLICANT =
  '申请人 应聘者 应聘人 求职者 求职人 候选人 自荐人 应征者 填表人 竞聘人 报名人 申报人 竞聘者 面试者';

/** In order: the first that a label contains decides, so that 期望职位 is a wish and 母亲姓名 another person. */
const ROLE_WORDS: [Role, string][] = [
  ['other', `${RELATIVES} ${REFEREES} 关系 称谓`],
  ['contact', '电话 手机 宅电 座机 联系方式 联络方式 邮箱 信箱 电邮 邮件 tel phone mobile e-?mail mail'],
  ['name', APPLICANT],
  ['wanted', `${WISHES} 推荐职位 推荐岗位 推荐至`],
  [
    'duties',
    '职责 描述 内容 业绩 成果 负责 说明 课程 客户 甲方 总包 业主 建设单位 监理单位 委托 主办 合作 项目 原因 duties responsibilities',
  ],
  [
    'aside',
    `性别 年龄 民族 籍贯 出生 出生地 生日 年月 时间 期间 日期 年份 年限 面貌 婚姻 婚否 地址 住址 地点 城市 户籍 户口 现居 身高 体重 健康 身份证
    学号 微信 薪资 待遇 性质 规模 行业 类型 部门 科室 院系 职称 英文 曾用名 登记 培训 发证 颁发 照片 备注 技能 证书 资格 语言 爱好 特长 排名 传真 由 至 from gender age period date`,
  ],
  ['name', '姓名 名字 人选 签名 署名 name'],
  ['school', '学校 院校 university school'],
  ['major', '专业 科系 主修 major'],
  ['degree', '学历 学位 程度 层次 degree'],
  ['company', '单位 公司 实习医院 雇主 企业 机构 company employer organi[sz]ation'],
  ['title', '职位 职务 岗位 工种 职能 职衔 角色 position title'],
];
/** They may stand in a label, and decide nothing. */
const QUALIFIERS = `本人 个人 我的 学生 中文 真实 联系 联络 电子 移动 行动 手提 家庭 住家 办公 号码 号 毕业 就读 所学 最高 最后 第一 文化 教育
  工作 任职 就职 实习 所在 所属 担任 现任 曾任 目前 当前 最近 现 原 前 上一家 上一份 上家 科目 所获 名称 起止 政治 状况 直属 直接 主要 离职 全日制 在职 及 与 或`;

const ROLES = ROLE_WORDS.map(([role, words]) => [role, containing(words)] as const);
/** Forms space a word's characters out, to align it: `姓  名`. */
const WORD = `(?:${wordsOf([...ROLE_WORDS.map(([, words]) => words), QUALIFIERS].join(' '))
  .map((word) => (/[a-z]/.test(word) ? word : [...word].join(' {0,8}')))
  .join('|')})`;
const LABEL = new RegExp(
  String.raw`(?<![a-z])${WORD}(?:(?: {1,8}(?=${HAN} )|/)?${WORD}){0,3}(?:\(\p{L}{1,8}\))?(?:(?<colon>[ \]】]{0,8}:)|[\]】]?(?![\p{L}\d@]|(?<=[a-z]) [a-z]))`,
  'giu',
);
const LEADING_WORDS = new RegExp(`${HAN}{0,12}$`, 'u');

export const OWN = containing(`(?<!与)本人 我的 个人 人选 ${APPLICANT}`);
/** Whoever wrote a notice or a mail, who may be the applicant or an agent. */
export const WRITER = exactly('联系人 发件人');

/** The labels of one line. One with no colon counts only where a form would put it. */
export function labelsIn(line: string, isFirstLine: boolean): Label[] {
  const labels: Label[] = [];
  for (const { 0: found, index, groups } of line.matchAll(LABEL)) {
    const hasColon = Boolean(groups?.colon);
    const before = line.slice(Math.max(labels.at(-1)?.end ?? 0, index - 40), index);
    const leading = LEADING_WORDS.exec(before)?.[0] ?? '';
    const opensCell = /(^[^\p{L}]*|[\t|] *)$/u.test(before) && !/\d{4}/.test(before);
    if (!hasColon && (leading || !(opensCell || labels.length))) continue;
    // In 姓名:张三性别:男, what leads up to the label is the value of the one before.
    const isValue = labels.length > 0 && leading === before.trim();
    // A first line may run the name into a label: 张三电话:…
    const isName = isFirstLine && leading.length <= 3 && SURNAME.test(leading);
    const lead = isValue || isName ? '' : leading;
    const words = (lead + found).replace(/[ :\]】]/g, '');
    const role = ROLES.find(([, pattern]) => pattern.test(words))?.[0];
    // 某某有限公司: is an employer, not a label for one.
    if (!role || (lead.length > 2 && (role === 'company' || role === 'school'))) continue;
    labels.push({ start: index - lead.length, end: index + found.length, words, role, hasColon });
  }
  return labels;
}
