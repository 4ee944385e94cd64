// The employers that the applicant has worked for, and the posts held.
import type { Stretch } from '../../text/span.ts';
import type { Entry } from './entries.ts';
import { labelledPosts, listedEmployers, listedPosts } from './listed-jobs.ts';
import type { Mention } from './mentions.ts';
import { startingWith } from './patterns.ts';
import { toldJobs } from './told-jobs.ts';
import { DEPARTMENT, HEAD_OF_DEPARTMENT, LEGAL_FORM, UP_TO_EMPLOYER_END } from './vocabulary.ts';

const NO_EMPLOYER = startingWith('中国共产党 共青团$ [该本贵总分]?(?:公司|集团|支行|分行)$');

export function careerIn(plain: string, entries: Entry[]): { companies: Stretch[]; titles: Stretch[] } {
  const employers = new Set(entries.flatMap(listedEmployers));
  const posts = new Set(entries.flatMap((entry) => listedPosts(entry, employers)));
  const known = new Set([...employers, ...posts]);
  entries.forEach(({ line }, i) => {
    for (const job of toldJobs(plain, line, known, entries[i - 1]?.line)) {
      known.add(job);
      (job.kind === 'org' ? employers : posts).add(job);
    }
  });
  // In `就职于某某公司,岗位:出纳` the label has only now an employer to belong to.
  for (const post of entries.flatMap((entry) => labelledPosts(entry, employers))) posts.add(post);
  return {
    companies: [...employers].filter(({ text }) => !NO_EMPLOYER.test(text)).map(withoutDepartment),
    titles: [...posts].map(postAlone),
  };
}

function withoutDepartment({ start, end, text }: Mention): Stretch {
  const form = LEGAL_FORM.exec(text);
  if (form && !/分公司$|[分支]行$/.test(text)) return { start, end: start + form.index + form[0].length };
  const name = DEPARTMENT.test(text) ? UP_TO_EMPLOYER_END.exec(text) : /^.+大学(?=.+(?:学院|系)$)/.exec(text);
  return { start, end: name ? start + name[0].length : end };
}

/** 研发部高级工程师 is a 高级工程师, and 研发部经理 stays as it is. The model may also take in the verb before a post. */
function postAlone({ start, end, text }: Mention): Stretch {
  const lead =
    /^.{2,10}(?:部门?|中心)(?!长|.?$)|^.{0,3}升[任为]?(?=...)(?![降级学])|^(?:其|做|当(?!班)|干(?![事部]))(?=..)/.exec(
      text,
    )?.[0] ?? '';
  const needsLead = lead.length > 1 && HEAD_OF_DEPARTMENT.test(text.slice(lead.length));
  return { start: needsLead ? start : start + lead.length, end };
}
