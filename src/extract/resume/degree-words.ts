import { containing } from './patterns.ts';

/** From the highest down, each with the words that tell of it. */
const WORDS = {
  博士: String.raw`博士(?!生?导师|点|后?(?:工作|流动)?站) 直博 硕博连读 \bPh\.?D\b \bDoctor`,
  硕士: String.raw`硕\s{0,4}士(?!生?导师|点) (?<!博士)研究生(?![会院处部]|导师) 本硕 [专学]硕 研[一二三](?!\p{L}) \b(?:E?MBA|MPA|MPAcc|MSc|MEng|MPhil|LLM(?=\s?学位))\b(?!.{0,4}班) \bM\.(?:[SA]|Sc|Eng)\. \bMaster(?:'s|\sof|\sin)`,
  本科: String.raw`本\s{0,4}科 (?<!副)学士 专[升转接]本 大学学历 (?<!\p{sc=Han})大学(?:毕业|文化) (?<=学历:?\s?)大学 \bBachelor \b(?:BSc|BEng|BBA)\b \bB\.(?:[SAE]|Sc|Eng)\.`,
  大专: String.raw`大\s{0,4}专(?![业家]) 专科(?!医|护|门诊|学校) 高职 副学士 高级文凭 [二五]专`,
  中专: '中专 中职 中技 技校 职高 中师(?!范)',
  高中: '高中 高三毕业',
  初中: '初中 初三毕业',
};

export const DEGREES = Object.entries(WORDS).map(([degree, words]) => [degree, containing(words)] as const);
export const DEGREE = containing(Object.values(WORDS).join(' '));
