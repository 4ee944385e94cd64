// The words of a resume's headings, and the section that each opens.
import { REFEREES, WISHES } from './labels.ts';
import { containing, exactly, wordsOf } from './patterns.ts';

export type Section = 'basics' | 'education' | 'work' | 'project' | 'campus' | 'others' | 'wanted' | 'rest';

/** In order: the first that a heading contains decides. */
const SECTION_WORDS: [Section, string][] = [
  ['others', `家庭 家人 关系 ${REFEREES} 亲属`],
  ['wanted', `${WISHES} 想做`],
  [
    'work',
    '实习 工作 职业 任职 从业 就业 执业 上班 打工 兼职 创业 做过 干过 work employment internships? career',
  ],
  ['campus', '组织 校园 在校 校内 社团 学生 活动 志愿者 campus activities leadership volunteer'],
  ['education', '教育 学习 求学 学历 学业 上学 读书 education'],
  ['project', '项目 课题 科研 研究 案例 作品 projects? research'],
  ['basics', '基本 基础 联系 联络 本人 自传 介绍 简介 概况 contact profile summary personal'],
  [
    'rest',
    `技能 能力 证书 资格 资质 证照 荣誉 获奖 奖项 奖励 奖惩 评价 特长 专长 爱好 兴趣 语言 培训 进修 论文 发表 成果 专利 其他 优势 社会兼职
    学术 代表 skills? awards? honors certificat(?:es|ions) publications languages interests misc`,
  ],
  ['work', '经历 经验 履历 实践 experiences?'],
];
const HEADING_FILLERS =
  '个人 我的 主持 承担 主要 相关 过往 专业 社会 自我 背景 情况 信息 资料 成员 纪录 记录 方式 简历 业绩 业务 技术 所获 什么 我 的 与 及 和 暨 professional background history information technical and';

const SECTIONS = SECTION_WORDS.map(([section, words]) => [section, containing(words)] as const);
const HEADING = exactly(
  `(?:${wordsOf([...SECTION_WORDS.map(([, words]) => words), HEADING_FILLERS].join(' ')).join('|')}){1,5}`,
);
const HEADING_END = /^(?!.*[年的无有]).{2,8}(?:经历|履历|奖项|证书)$/;
/** Their first word would mislead. */
const NOT_JOBS = containing('(?:社会|学术|学会)[兼任]职 技能 能力 资格 证书');
const ABOUT_ONE_JOB = exactly('工作业绩 工作成果 项目业绩 项目成果 项目背景 项目介绍 项目简介 主要成果');
const STUDENT_POSTS = containing('(?:在校|校内|校园|学生|社团)(?:任职|工作)');

/** The section that `text` is the heading of, whatever its numbering, ornaments and translation. */
export function sectionHeaded(text: string): Section | undefined {
  if (text.length > 80 || /\d{3}|@/.test(text)) return undefined;
  const bare = text
    .replace(/(?<=\p{L} ?)\([^()]{1,24}\)/u, '')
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
