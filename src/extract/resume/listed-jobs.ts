// Jobs that are set out as entries: an employer, a post and dates, on one line or on a few.
import { DEGREE } from './degree-words.ts';
import { type Entry, type Line, listed } from './entries.ts';
import type { Mention } from './mentions.ts';
import { containing } from './patterns.ts';
import { DATE_RANGE, EMPLOYER, LEGAL_FORM, SCHOOL, STUDENT_POST, TEACHING, TITLE } from './vocabulary.ts';

const BULLET = /^\s*(?:[^\p{L}\d\s(【[]|\d[.、)])(?!.*\d{4})/u;
/** They look like degrees. */
const POSTS_AT_SCHOOL = containing('博士后 [高初]中.{0,3}[教老]师');
/** A phrase that is taken for an employer or a post only by its place must at least be short. */
const PLAUSIBLE = /^(?!.*(?:简历|[经履]历?)$)(?:\D{2,10}|[\w &+.°-]{2,30})$/;

const postsOf = (lines: Line[]): Mention[] =>
  listed(lines, 'title').filter(({ text }) => !STUDENT_POST.test(text));
const hasRange = (lines: Line[]): boolean => lines.some(({ text }) => DATE_RANGE.test(text));
const isDated = (lines: Line[]): boolean => lines.some((line) => line.isDated);
const isLabelled = ({ piece }: Mention, role: string): boolean => piece.label?.role === role;

/** Under a label such as 学校 or 工作描述, a name is no employer or post. */
function mayBeOfJob({ piece: { label } }: Mention): boolean {
  return !label || ['company', 'title', 'aside'].includes(label.role);
}

export function listedEmployers(entry: Entry): Mention[] {
  const { line, above } = entry;
  const { section } = line;
  const orgs = listed([line], 'org').filter((org) => !STUDENT_POST.test(org.text));
  const labelled = orgs.filter(
    (org, i) => isLabelled(org, 'company') && (org.piece !== orgs[i - 1]?.piece || LEGAL_FORM.test(org.text)),
  );
  if (labelled.length && section !== 'project' && section !== 'campus') return labelled;
  if (section !== 'work' && section !== 'basics') return orgs.filter((org) => isStrayEmployer(org, entry));

  // Under a line that names an employer and no post, the post's line names only its department.
  const namesEmployer = listed(above, 'org').some(({ text }) => section === 'work' || !SCHOOL.test(text));
  const isUnderEmployer = postsOf([line]).length > 0 && namesEmployer && !postsOf(above).length;
  const employers = orgs.filter(
    (org) => isEmployer(org, entry) && (!isUnderEmployer || EMPLOYER.test(org.text)),
  );
  if (!employers.length) return isUnderEmployer ? [] : guessedEmployer(entry);
  // What follows an employer on its line is a branch or a brand, unless it is a company in its own right.
  return employers.filter(({ text }, i) => !i || LEGAL_FORM.test(text) || line.text.includes('、'));
}

function isEmployer(org: Mention, entry: Entry): boolean {
  const { line, above, all } = entry;
  if (!mayBeOfJob(org)) return false;
  if (SCHOOL.test(org.text)) return isTeachingAt(org, entry);
  // In a letterhead, the model may take any words for a post.
  const isInEntry = line.section === 'work' || isDated(all) || EMPLOYER.test(org.text);
  if (postsOf([line]).some(({ text }) => isInEntry || TITLE.test(text))) return true;
  // A name that opens an undated sentence is a client's.
  if (line.hasProse && !line.isDated) return false;
  const [hasPost, hasEnding] = [postsOf(all).length > 0, EMPLOYER.test(org.text)];
  return line.section === 'work'
    ? hasPost || line.isDated || (hasEnding && isDated(all))
    : (hasPost && isDated(all)) || (hasEnding && hasRange([line, ...above]));
}

function isTeachingAt(school: Mention, { line, below, all }: Entry): boolean {
  const tellsOfStudies = ({ text }: Line): boolean =>
    DEGREE.test(text.replace(school.text, '').replace(POSTS_AT_SCHOOL, ''));
  if (tellsOfStudies(line) || listed([line], 'major').length) return false;
  if (postsOf([line]).length) return true;
  if (below.some(tellsOfStudies) && !listed(below, 'org').length) return false;
  return line.section === 'work'
    ? postsOf(all).length > 0
    : postsOf(below).some(({ text }) => TEACHING.test(text));
}

/** Headings may be missed or out of order, so a complete entry counts in any section, as a postdoc's does. */
function isStrayEmployer({ text, piece }: Mention, { line, all }: Entry): boolean {
  if (piece.label || !hasRange(all) || !postsOf(line.section === 'project' ? [line] : all).length)
    return false;
  if (postsOf([line]).some((post) => post.text === '博士后')) return true;
  return line.section === 'education'
    ? !/大学|学院/.test(text) && !SCHOOL.test(text) && !DEGREE.test(line.text)
    : LEGAL_FORM.test(text) && !listed([line], 'unknown').length;
}

/** A short name such as 得物 is known only by standing where the employer should. */
function guessedEmployer({ line, above, below, all }: Entry): Mention[] {
  const hasOwnPost = postsOf([line]).length > 0;
  const job = hasOwnPost && line.isDated ? [line] : [...above, line, ...below];
  const isOverPost = postsOf(below).some(({ text }) => TITLE.test(text)) && !BULLET.test(line.text);
  const isJob = line.section === 'work' ? isDated(above.length ? job : all) : hasRange(job);
  if (!isJob || !(hasOwnPost || isOverPost) || listed(job, 'org').length) return [];
  // Among jobs, what reads like a major is a name, as LG化学 is.
  return [...listed([line], 'unknown'), ...(line.section === 'work' ? listed([line], 'major') : [])]
    .slice(0, 1)
    .filter(({ text }) => PLAUSIBLE.test(text));
}

const employsIn = ({ mentions }: Line, employers: Set<Mention>): boolean =>
  mentions.some((mention) => employers.has(mention));

function possiblePosts(line: Line, employers: Set<Mention>): Mention[] {
  // A factory has its 班长 too.
  const isForeman = ({ text }: Mention): boolean => employsIn(line, employers) && text.endsWith('班长');
  return listed([line], 'title').filter(
    (post) => mayBeOfJob(post) && (!STUDENT_POST.test(post.text) || isForeman(post)),
  );
}

export function labelledPosts({ line, all }: Entry, employers: Set<Mention>): Mention[] {
  const isOfJob = line.section === 'work' || all.some((near) => employsIn(near, employers));
  return isOfJob ? possiblePosts(line, employers).filter((post) => isLabelled(post, 'title')) : [];
}

export function listedPosts(entry: Entry, employers: Set<Mention>): Mention[] {
  const { line, all } = entry;
  const hasEmployer = (near: Line): boolean => employsIn(near, employers);
  const isAtWork = line.section === 'work';
  const posts = possiblePosts(line, employers);
  if (posts.some((post) => isLabelled(post, 'title'))) return labelledPosts(entry, employers);
  // Beside a post with a post's ending, what only the model takes for one is a duty or a department.
  const likely = posts.filter(({ text }, i) => !i || TITLE.test(text));
  if (likely.length && (hasEmployer(line) || (isAtWork && line.isDated))) return likely;

  // Away from its employer's line, a post has a line to itself, which the account of the job does not.
  const isAlone =
    !line.hasProse &&
    !listed([line], 'org').some(({ text }) => EMPLOYER.test(text) || SCHOOL.test(text)) &&
    !/[。;:]/.test(line.text) &&
    !BULLET.test(line.text);
  const employer = entry.above.find((up) => hasEmployer(up) && !postsOf([up]).length);
  // The line under an employer may give the post and go on: 药化总监,下属28人。
  const isAwaited =
    employer && !employer.hasProse && (isAtWork || employer.isDated) && !BULLET.test(line.text);
  if (isAwaited && !isAlone && !hasEmployer(line))
    return likely.slice(0, 1).filter(({ text }) => TITLE.test(text));
  if (!(hasEmployer(line) || isAlone) || !all.some(hasEmployer) || !(isAtWork || isDated(all))) return [];
  const isOnlyPost = !all.some((other) => other !== line && !hasEmployer(other) && postsOf([other]).length);
  if (likely.length)
    return likely.filter(({ text }) => TITLE.test(text) || line.isDated || postsOf(all).length === 1);

  // A post such as 打荷 is known only by standing where the post should.
  const others = line.mentions.filter((mention) => !employers.has(mention));
  const isOpen = isOnlyPost && !others.some(({ kind }) => kind === 'title');
  const hasPlace = hasEmployer(line) || (others.length === 1 && employer);
  const guess = others.find(({ isListed, kind, piece }) => isListed && kind !== 'org' && !piece.label);
  return isOpen && hasPlace && guess && PLAUSIBLE.test(guess.text) ? [guess] : [];
}
