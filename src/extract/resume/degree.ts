// The highest degree that the applicant has, or is studying for.
import { overlap } from '../../text/span.ts';
import { DEGREES } from './degree-words.ts';
import type { Line } from './entries.ts';
import type { Value } from './fields.ts';
import { containing, everywhere } from './patterns.ts';
import { isOwnPast, type Placed, placesOf, textBefore } from './sentences.ts';
import { NOT_ATTENDED } from './vocabulary.ts';

const NOT_FINISHED = containing(
  `未取得 未获 未毕业 没毕业 没[读念上]完 ^,?[但却]?没有?(?:去|考上|[读念上](?!过)) ^的?(?:打算|计划|想法) ^(?:院校|学校|专业|学位)?[\\s:]*(?:无|暂无)(?!\\p{L}) 还差 肄业 辍学 备考 ${NOT_ATTENDED.source}`,
);
/** A box that was not ticked, a school not gone to, or the applicant's students. */
const NOT_THE_APPLICANTS = containing(
  String.raw`[□☐]\s?$ 指导 培养 招收 备考 [带教]过 没考上 [没未]有?[上读念考]过?$ (?<![自统高联])考$`,
);

/** `ofStudies` are those of `lines` that may tell of it without a label. */
export function degreeIn(plain: string, lines: Line[], ofStudies: Line[]): Value[] {
  const pieces = [
    ...lines.flatMap((line) => line.pieces).filter(({ label }) => label?.role === 'degree'),
    ...ofStudies.flatMap((line) => line.pieces).filter(({ label }) => label?.role !== 'duties'),
  ];
  // A 高中语文教师 may have any degree.
  const posts = lines.flatMap(({ mentions }) =>
    mentions.filter(({ kind, text }) => kind === 'title' && text !== '博士后'),
  );
  for (const [degree, pattern] of DEGREES) {
    const place = placesOf(everywhere(pattern), plain, pieces).find(
      (found) => isEarned(plain, found) && !posts.some((post) => overlap(post, found)),
    );
    if (place) return [{ text: degree, place: { start: place.start, end: place.end } }];
  }
  return [];
}

function isEarned(plain: string, place: Placed): boolean {
  const [after] = plain.slice(place.end, Math.min(place.piece.end, place.end + 12)).split(/[。;]|\t(?!无)/);
  return (
    isOwnPast(plain, place) &&
    !NOT_FINISHED.test(after) &&
    !NOT_THE_APPLICANTS.test(textBefore(plain, place, 'clause'))
  );
}
