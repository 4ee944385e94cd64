// The words of a form's labels and of a resume's headings, and what each says about the text after it.
import type { Stretch } from '../../text/span.ts';
import { containing, exactly, HAN, wordsOf } from './patterns.ts';

export type Section = 'basics' | 'education' | 'work' | 'project' | 'campus' | 'others' | 'wanted' | 'rest';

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
export const REFEREES = `紧急 证明人 推荐人 介绍人 担保人 内推人 咨询人 联系人 联络人 经办人 发件人 收件人 上司 上级 导师 指导老师
  指导教师 辅导员 汇报对象 面试官 referee references? supervisor advisor emergency`;
const WISHES =
  '意向 期望 希望 应聘 应征 求职 申请 目标 报考 竞聘 拟任 志愿 意愿 objective target applying desired';
const APPLICANT = '申请人 应聘者 应聘人 求职者 求职人 候选人 自荐人 应征者 填表人 竞聘人 报名人';

/** In order: the first that a label contains decides, so that 期望职位 is a wish and 母亲姓名 another person. */
const ROLE_WORDS: [Role, string][] = [
  ['other', `${RELATIVES} ${REFEREES} 关系 称谓`],
  ['contact', '电话 手机 宅电 座机 联系方式 联络方式 邮箱 信箱 电邮 邮件 tel phone mobile e-?mail mail'],
  ['name', APPLICANT],
  ['wanted', WISHES],
  [
    'duties',
    '职责 描述 内容 业绩 成果 负责 说明 课程 客户 甲方 总包 委托 主办 合作 项目 原因 duties responsibilities',
  ],
  [
    'aside',
    `性别 年龄 民族 籍贯 出生 生日 年月 时间 日期 年份 年限 面貌 婚姻 婚否 地址 住址 地点 城市 户籍 户口 现居 身高 体重 健康 身份证
    学号 微信 薪资 待遇 性质 规模 行业 类型 部门 科室 院系 职称 英文 曾用名 登记 培训 发证 颁发 照片 备注 技能 证书 资格 语言 爱好 特长 排名 传真 由 至 gender age period date`,
  ],
  ['name', '姓名 名字 name'],
  ['school', '学校 院校 university school'],
  ['major', '专业 科系 主修 major'],
  ['degree', '学历 学位 程度 层次 degree'],
  ['company', '单位 公司 雇主 企业 机构 company employer'],
  ['title', '职位 职务 岗位 工种 职能 职衔 角色 position title'],
];
/** They may stand in a label, and decide nothing. */
const QUALIFIERS = `本人 个人 我的 学生 中文 真实 人选 联系 联络 电子 移动 行动 手提 家庭 住家 办公 号码 号 毕业 就读 所学 最高 最后 第一 文化 教育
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

/** The labels of one line. One with no colon counts only where a form would put it. */
export function labelsIn(line: string): Label[] {
  const labels: Label[] = [];
  for (const { 0: found, index, groups } of line.matchAll(LABEL)) {
    const hasColon = Boolean(groups?.colon);
    const before = line.slice(Math.max(labels.at(-1)?.end ?? 0, index - 40), index);
    const leading = LEADING_WORDS.exec(before)?.[0] ?? '';
    const opensCell = /(^[^\p{L}]*|[\t|] *)$/u.test(before) && !/\d{4}/.test(before);
    if (!hasColon && (leading || !(opensCell || labels.length))) continue;
    // In 姓名:张三性别:男, what leads up to the label is the value of the one before.
    const lead = labels.length && leading === before.trim() ? '' : leading;
    const words = (lead + found).replace(/[ :\]】]/g, '');
    const role = ROLES.find(([, pattern]) => pattern.test(words))?.[0];
    // 某某有限公司: is an employer, not a label for one.
    if (!role || (lead.length > 2 && (role === 'company' || role === 'school'))) continue;
    labels.push({ start: index - lead.length, end: index + found.length, words, role, hasColon });
  }
  return labels;
}

/** In order, as the roles are. */
const SECTION_WORDS: [Section, string][] = [
  ['others', `家庭 家人 关系 ${REFEREES} 亲属`],
  ['wanted', `${WISHES} 想做`],
  [
    'work',
    '实习 工作 职业 任职 从业 就业 执业 上班 打工 兼职 创业 做过 干过 work employment internships? career',
  ],
  ['campus', '组织 校园 在校 校内 社团 学生 活动 志愿者 campus activities leadership volunteer'],
  ['education', '教育 学习 求学 学历 学业 上学 读书 education'],
  ['project', '项目 科研 研究 案例 作品 projects? research'],
  ['basics', '基本 基础 联系 联络 本人 自传 介绍 简介 概况 contact profile summary personal'],
  [
    'rest',
    `技能 能力 证书 资格 资质 证照 荣誉 获奖 奖项 奖励 奖惩 评价 特长 专长 爱好 兴趣 语言 培训 进修 论文 发表 成果 专利 其他 优势 社会兼职
    学术 代表 skills? awards? honors certificat(?:es|ions) publications languages interests misc`,
  ],
  ['work', '经历 经验 履历 实践 experiences?'],
];
const HEADING_FILLERS =
  '个人 我的 主要 相关 过往 专业 社会 自我 背景 情况 信息 资料 成员 纪录 记录 方式 简历 业绩 业务 技术 所获 什么 我 的 与 及 和 暨 professional background history information technical and';

const SECTIONS = SECTION_WORDS.map(([section, words]) => [section, containing(words)] as const);
const HEADING = exactly(
  `(?:${wordsOf([...SECTION_WORDS.map(([, words]) => words), HEADING_FILLERS].join(' ')).join('|')}){1,5}`,
);
const HEADING_END = /^(?!.*[年的无有]).{2,8}(?:经历|履历|奖项|证书)$/;
/** Their first word would mislead. */
const NOT_JOBS = containing('社会兼职 学术兼职 技能 能力 资格 证书');
const ABOUT_ONE_JOB = exactly('工作业绩 工作成果 项目业绩 项目成果 项目背景 项目介绍 项目简介 主要成果');
const STUDENT_POSTS = containing('(?:在校|校内|校园|学生|社团)(?:任职|工作)');

/** The section that `text` is the heading of, whatever its numbering, ornaments and translation. */
export function sectionHeaded(text: string): Section | undefined {
  if (text.length > 80 || /\d{3}/.test(text)) return undefined;
  const bare = text
    .replace(/(?<=\p{L} ?)\([^()]{1,12}\)/u, '')
    .replace(/^[^\p{L}]*[一二三四五六七八九十]+[、.) ]/u, '');
  const words = bare.replace(/\P{sc=Han}/gu, '') || bare.replace(/[^a-z]/gi, '');
  if (
    !(HEADING.test(words) || (HEADING_END.test(words) && !/\d|[,。]/.test(bare.replace(/^\P{L}+/u, '')))) ||
    ABOUT_ONE_JOB.test(words)
  )
    return undefined;
  if (NOT_JOBS.test(words)) return 'rest';
  if (STUDENT_POSTS.test(words)) return 'campus';
  return SECTIONS.find(([, pattern]) => pattern.test(words))?.[0];
}
