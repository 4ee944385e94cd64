// Where the applicant studied, what, and to what degree.
import { overlap, type Stretch } from '../../text/span.ts';
import { degreeIn } from './degree.ts';
import type { Entry } from './entries.ts';
import type { Value } from './fields.ts';
import { majorsIn } from './majors.ts';
import { schoolsIn, withoutFaculty } from './schools.ts';

/** A school among the `employers` is where the applicant taught. */
export function educationIn(
  plain: string,
  entries: Entry[],
  employers: Stretch[],
): { degree: Value[]; schools: Stretch[]; majors: Stretch[] } {
  const schools = new Set(
    entries
      .flatMap((entry) => schoolsIn(plain, entry))
      .filter((school) => !employers.some((employer) => overlap(employer, school))),
  );
  const ofStudies = entries.filter(
    ({ line, all }) =>
      line.section === 'education' ||
      line.section === 'basics' ||
      (line.isProse ? [line] : all).some(({ mentions }) => mentions.some((mention) => schools.has(mention))),
  );
  const [lines, studyLines] = [entries, ofStudies].map((some) => some.map(({ line }) => line));
  return {
    degree: degreeIn(plain, lines, studyLines),
    schools: [...schools].map(withoutFaculty),
    majors: ofStudies.flatMap((entry) => majorsIn(plain, entry, schools)),
  };
}
