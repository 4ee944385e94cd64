// What the applicant studied.
import { overlap, type Stretch } from '../../text/span.ts';
import { DEGREE } from './degree-words.ts';
import { type Entry, type Line, listed } from './entries.ts';
import type { Mention } from './mentions.ts';
import { containing, exactly, HAN } from './patterns.ts';
import { isOwnPast, type Placed, placesOf, textBefore } from './sentences.ts';

const COURSES = containing('课程(?!与) 方向 研究领域');
/** Kinds of degree, as in 工学学士, that nobody has as a major. */
const DISCIPLINE = exactly('工学 理学 文学 农学 医学 工程 荣誉 艺术学?');
const DEGREE_NEXT = /^[学硕博]士/;
const NO_MAJOR = containing(String.raw`[长员师系奖]$ 主席 排名 成绩 全日制 \d`);

/** Majors that the model may miss, after the words that announce one. */
const ANNOUNCED = new RegExp(
  `(?<=攻读|主修|专业[是为]|[学校院]读)(?![的了书过完])${HAN}{2,12}?(?=专业|[硕博学]士|[,。;) ]|$)`,
  'gu',
);
const IN_ENGLISH =
  /(?<=\b(?:[MB]\.?(?:S|Sc|A|Eng)\.?|Ph\.?D\.?|Science|Arts|Master|Bachelor) in )[A-Z][a-z]+(?: (?:and |& )?[A-Z][a-z]+){0,3}/g;
/** In Taiwan, and in older resumes, the department names the major. */
const DEPARTMENT = new RegExp(
  String.raw`(?<=(?:大学|学院)[ \t]{0,4})(?:(?!学院)${HAN}){2,10}?系(?!学|统)`,
  'gu',
);

export function majorsIn(plain: string, entry: Entry, schools: ReadonlySet<Mention>): Stretch[] {
  const { line, all } = entry;
  const schoolsOf = ({ mentions }: Line): Mention[] => mentions.filter((mention) => schools.has(mention));
  const isOfSchool =
    line.section === 'education' || all.flatMap(schoolsOf).length > 0 || DEGREE.test(line.text);
  const isStudied = (place: Placed): boolean => {
    const { role, words = '' } = place.piece.label ?? {};
    if (role === 'duties' || role === 'title' || words.includes('行业')) return false;
    if (COURSES.test(textBefore(plain, place, 'sentence'))) return false;
    return isOwnPast(plain, place) && (isOfSchool || role === 'major' || plain.endsWith('专业', place.end));
  };

  const named = line.mentions.filter(
    (one) => one.kind === 'major' && !DISCIPLINE.test(one.text) && isStudied(one),
  );
  // In `经济与贸易专业,经济学学士` the second only names the degree, unless there is a school for each.
  const hasSpare = named.length > Math.max(1, schoolsOf(line).length);
  const namesDegree = ({ end, text }: Mention): boolean =>
    text.length <= 3 && DEGREE_NEXT.test(plain.slice(end, end + 2));
  const announced = [ANNOUNCED, IN_ENGLISH, ...(named.length ? [] : [DEPARTMENT])]
    .flatMap((pattern) => placesOf(pattern, plain, line.pieces))
    .filter((place) => {
      const text = plain.slice(place.start, place.end);
      return (
        isStudied(place) &&
        !DEGREE.test(text) &&
        !COURSES.test(text) &&
        !named.some((major) => overlap(major, place))
      );
    });

  const majors: Stretch[] = [...named.filter((major) => !hasSpare || !namesDegree(major)), ...announced];
  return (majors.length ? majors : guessedMajor(entry, schoolsOf)).map(({ start, end }) => ({
    start: plain.startsWith('专业', start) && end > start + 3 ? start + 2 : start,
    end: start + plain.slice(start, end).replace(/专业$|(?<![学关])系$/, '').length,
  }));
}

/** A major such as 翻译 is known only by standing where the major should. */
function guessedMajor({ line, all }: Entry, schoolsOf: (line: Line) => Mention[]): Mention[] {
  const [isUnderHeading, hasDegree] = [line.section === 'education', DEGREE.test(line.text)];
  const school = schoolsOf(line).at(0);
  const isEntry = school
    ? school.isListed && (isUnderHeading || hasDegree)
    : isUnderHeading && hasDegree && all.flatMap(schoolsOf).length > 0;
  if (!isEntry || listed(all.filter((other) => !schoolsOf(other).length).slice(0, 1), 'major').length)
    return [];
  // Before the school of an undated line stand the applicant's name and the like.
  const from = line.isDated || isUnderHeading ? 0 : (school?.end ?? 0);
  return line.mentions
    .filter(({ kind, isListed, piece, start }) => isListed && kind !== 'org' && !piece.label && start >= from)
    .filter(({ text }) => !NO_MAJOR.test(text) && !DISCIPLINE.test(text))
    .slice(0, 1);
}
