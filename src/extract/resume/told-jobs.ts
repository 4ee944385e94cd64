// Jobs that are told of in sentences, which name clients, colleagues and wishes too.
import type { Line } from './entries.ts';
import type { Mention } from './mentions.ts';
import { anyOf, endingWith } from './patterns.ts';
import { isOwnPast, textAfter, textBefore } from './sentences.ts';
import { DEPARTMENT, SCHOOL, STUDENT_POST, TEACHING, UP_TO_EMPLOYER_END } from './vocabulary.ts';

/** Before a name, these make an employer of it. */
const JOINED = endingWith(
  '加入了? 加盟 入职了? (?:就职|任职|供职|受雇|受聘|效力|工作|实习|任教|执教)[于过在] 跳槽?[到至去]了? 调[入到至往] 转[职战]?[往到至] 创[办立]了? 分配[到至] 我一直在',
);
/** These do so only if a post or a word for working follows. */
const AT = endingWith(
  String.raw`在 于 进入?了? 去了? 到了? 转入 任 (?:我|本人|曾经?|现在?|目前|前|始|工作|单位|公司|今|时|[他她]|^\s*)都?是 [曾现聘]为 做过 干过 [\d年月今][\s,:]* ^[^\p{L}]*`,
);
const WORKED = new RegExp(
  `^.{0,8}?${anyOf('工作 上班 实习 任职 就职 供职 打工 干了 干过 做了 做过 从事 服役 任教 担任')}`,
  'u',
);
const TAUGHT = /^(?:工作|任教|教书)/;

const APPOINTED = endingWith(
  '任 任职 任命为 聘为 [升转]为 晋升为? 晋升至 升职为? 升到 提拔为 转岗[为到做至]? (?:职位|职务|岗位|title)就?[是为叫]',
);
const DURATION = String.raw`[一两二三四五六七八九十半几\d]{1,3}个?多?[年月]多?半?的?`;
const SERVED_AS = endingWith(
  `(?:[做当干是转升兼]|(?<!^)为|提的|从事)(?:[过了到起的成]|上了?)?(?:${DURATION})?(?:一名|一个)? 从 由 作为`,
);
const NEXT_POST = /^(?:[、和及与/]|兼任?|以及)$/;
/** At most a department. */
const BETWEEN_EMPLOYER_AND_POST = /^[\s,的]*(?:[^\s,与和向给]{1,8}[部处科室组所心间]的?)?$/;
const AS_A_STUDENT = /在校|大学期间/;
const CLUB = endingWith('协会 联合会 队');

/** The employers and posts in a line. `known` are those found so far, in entries and in earlier lines. */
export function toldJobs(plain: string, line: Line, known: ReadonlySet<Mention>, previous?: Line): Mention[] {
  if (line.section === 'project' || line.section === 'campus') return [];
  const { mentions } = line;
  const jobs = new Set<Mention>();
  const isHeld = (mention?: Mention): boolean =>
    Boolean(mention && (known.has(mention) || jobs.has(mention)));
  const gapBefore = (i: number): string => plain.slice(mentions[i - 1]?.end ?? 0, mentions[i].start);
  const leadOf = (i: number): string => textBefore(plain, mentions[i], 'clause').trimEnd();
  const isOwnPost = (mention?: Mention): mention is Mention =>
    mention?.kind === 'title' &&
    !mention.isListed &&
    !STUDENT_POST.test(mention.text) &&
    isOwnPast(plain, mention);
  const isOfStudentDays = (mention: Mention): boolean =>
    line.section === 'education' || AS_A_STUDENT.test(textBefore(plain, mention, 'sentence'));
  const isIntroduced = (i: number): boolean =>
    APPOINTED.test(leadOf(i)) ||
    SERVED_AS.test(leadOf(i)) ||
    (mentions[i - 1]?.kind === 'org' && BETWEEN_EMPLOYER_AND_POST.test(gapBefore(i)));

  function isEmployer(i: number): boolean {
    const [org, next] = [mentions[i], mentions.at(i + 1)];
    if (!isOrganisation(org) || STUDENT_POST.test(org.text) || !isOwnPast(plain, org)) return false;
    if (CLUB.test(org.text) && isOfStudentDays(org)) return false;
    const hasPost = isOwnPost(next) && !gapBefore(i + 1).includes('。') && isIntroduced(i + 1);
    // An entry has been judged as one, unless it goes on as a sentence.
    if (org.isListed && !hasPost) return false;
    const [lead, after] = [leadOf(i), textAfter(plain, org, 'clause')];
    if (JOINED.test(lead)) return true;
    if (SCHOOL.test(org.text))
      return AT.test(lead) && ((hasPost && TEACHING.test(next.text)) || TAUGHT.test(after));
    const continuesList =
      gapBefore(i) === '、' && isHeld(mentions[i - 1]) && (hasPost || mentions[i - 1].kind === 'org');
    return continuesList || (AT.test(lead) && (hasPost || WORKED.test(after)));
  }

  function isPostHeld(i: number): boolean {
    if (!isOwnPost(mentions[i])) return false;
    const org = mentions.slice(0, i).findLast(isOrganisation);
    const isAtEmployer = org
      ? isHeld(org)
      : previous?.section === line.section && previous.mentions.some(isHeld);
    const isOfWork = (line.section === 'work' || mentions.some(isHeld)) && !isOfStudentDays(mentions[i]);
    const continuesList = isHeld(mentions[i - 1]) && NEXT_POST.test(gapBefore(i));
    return continuesList || (isAtEmployer && isIntroduced(i)) || (isOfWork && APPOINTED.test(leadOf(i)));
  }

  for (const [i, mention] of mentions.entries()) if (isEmployer(i) || isPostHeld(i)) jobs.add(mention);
  return [...jobs];
}

/** The model takes a bare department for one too. */
function isOrganisation({ kind, text }: Mention): boolean {
  return kind === 'org' && (!DEPARTMENT.test(text) || UP_TO_EMPLOYER_END.test(text));
}
