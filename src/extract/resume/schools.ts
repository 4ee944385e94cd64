// Where the applicant studied.
import type { Stretch } from '../../text/span.ts';
import { DEGREE } from './degree-words.ts';
import { type Entry, listed } from './entries.ts';
import type { Mention } from './mentions.ts';
import { containing, endingWith } from './patterns.ts';
import { isOwnPast, textAfter, textBefore } from './sentences.ts';
import { EMPLOYER, NOT_ATTENDED, SCHOOL } from './vocabulary.ts';

const STUDY = containing(
  '毕业(?!生) 就读 考入 考上 考取 保送 攻读 求学 留学 深造 学习 专业 学位 学历 文化 读 念 学的',
);
/** Among jobs and projects a school is more often a partner, so it takes more. */
const CERTAIN_STUDY = containing('毕业于 就读 专业学习 学生$');
const AS_A_PARTNER = endingWith('与 和 联合 负责 面向 对接 为 给 曾?赴');
/** It is one only after a school, as in `中山大学 新闻传播学院`. */
const FACULTY = /^(?!.*(?:大学|职业))(?:.*(?:学院|系)$|(?:School|College) of)/;
const ADJOINING = /^[^\p{L}\d;、]*$/u;
/** A faculty is named for a subject. */
const OF_A_SUBJECT =
  '学工理管经商文法医药语术计信电机化物教育传农林材环建融软木乐闻史政财贸通航能源水矿品服筑游汽车海资交动共际生络';
/** These are schools in their own right, such as a university's 天府学院, not faculties. */
const AFFILIATED = new RegExp(
  String.raw`^(?:(?:[^${OF_A_SUBJECT}]{2})?学院|.*(?:附属|附中|中学|分校|校区)|\()`,
);

export function schoolsIn(plain: string, entry: Entry): Mention[] {
  const { line, above } = entry;
  // A school's dated line may leave its faculty and degree to the next.
  const opening = line.isDated ? [] : above.filter(({ isDated, text }) => isDated && !DEGREE.test(text));
  const isContinued = listed(opening, 'org').some(({ text }) => SCHOOL.test(text));
  return line.mentions
    .filter((mention) => mention.kind === 'org' && isAttended(plain, mention, entry))
    .filter(({ text, start }, i, all) => {
      const followsSchool = i ? ADJOINING.test(plain.slice(all[i - 1].end, start)) : isContinued;
      return !(followsSchool && FACULTY.test(text));
    });
}

function isAttended(plain: string, org: Mention, { line, below }: Entry): boolean {
  const { text, isListed, piece } = org;
  const role = piece.label?.role;
  if (role === 'duties' || !isOwnPast(plain, org) || NOT_ATTENDED.test(textAfter(plain, org, 'clause')))
    return false;
  if (isListed && role === 'school') return true;

  const lead = textBefore(plain, org, 'clause');
  const hasDegree =
    DEGREE.test(line.text.replace(text, '')) ||
    (below.some((next) => DEGREE.test(next.text)) && !listed(below, 'org').length);
  if (!SCHOOL.test(text) && !/大学|学院/.test(text)) {
    // 北大 and MIT have no ending to tell by.
    const leadsEntry =
      line.section === 'education' && listed([line], 'org')[0] === org && !text.includes('公司');
    return /(?:毕业|就读)于$/.test(lead) || (leadsEntry && hasDegree);
  }
  if ((EMPLOYER.test(text) && !/研究[所院]$/.test(text)) || AS_A_PARTNER.test(lead)) return false;

  const sentence = `${textBefore(plain, org, 'sentence')} ${textAfter(plain, org, 'sentence')}`;
  if (line.section === 'education' || line.section === 'basics')
    return (isListed && !role) || role === 'degree' || STUDY.test(sentence) || DEGREE.test(sentence);
  return CERTAIN_STUDY.test(sentence) || (isListed && hasDegree);
}

export function withoutFaculty({ start, end, text }: Mention): Stretch {
  const school = /^.+?大学(?:\(.{2,3}\))?|^.+?(?<!科)学院(?=.+(?:系|学院)$)/.exec(text)?.[0];
  return { start, end: school && !AFFILIATED.test(text.slice(school.length)) ? start + school.length : end };
}
