// A resume's text and entities to its fields: layout first, then mentions, then whose each one is.
import { inputOf } from '../../formats/catalogue.ts';
import { keepLongest } from '../../text/overlaps.ts';
import { type Document, type Entity, isInside, overlap, type Stretch } from '../../text/span.ts';
import { careerIn } from './career.ts';
import { emailIn, phoneIn } from './contact.ts';
import { educationIn } from './education.ts';
import { entriesOf } from './entries.ts';
import type { Fields, Value } from './fields.ts';
import { piecesOf } from './layout.ts';
import { nameIn } from './name.ts';
import { plainForm } from './plain.ts';

/** `entities` are the `resume` head's. The file's name is a clue to the applicant's. */
export function extractFields({ text, entities }: Document<Entity>, file = ''): Fields {
  const plain = plainForm(text);
  const laidOut = piecesOf(plain);
  const keyOf = ({ start, end }: Stretch): string =>
    plain.slice(start, end).replaceAll(' ', '').toLowerCase();

  const name = nameIn(plain, laidOut, entities, plainForm(file));
  const strangers = entities.filter(
    (entity) =>
      entity.label === 'NAME' &&
      /\p{sc=Han}/u.test(keyOf(entity)) &&
      !(name && keyOf(name).includes(keyOf(entity))),
  );
  // A row that gives somebody else's name is theirs, whatever its heading.
  const othersLines = laidOut
    .filter(
      (piece) =>
        name &&
        piece.label?.role === 'name' &&
        !overlap(piece, name) &&
        strangers.some((one) => isInside(one, piece)),
    )
    .map(({ line }) => line);
  const pieces = laidOut.map((piece) =>
    othersLines.includes(piece.line) ? { ...piece, isOthers: true } : piece,
  );
  const context = { plain, pieces, strangers, name };
  // The model may have taken the name for an organisation or a post.
  const besidesName = entities
    .filter((entity) => !name || !isInside(entity, name))
    // It saw the markup, and may have taken that in.
    .map((entity) => ({
      ...entity,
      start: entity.start + plain.slice(entity.start, entity.end).search(/\S|$/),
    }));
  const entries = entriesOf(plain, pieces, besidesName);
  const { companies, titles } = careerIn(plain, entries);
  const { degree, schools, majors } = educationIn(plain, entries, companies);

  const valuesAt = (places: Stretch[]): Value[] => {
    const distinct = new Map<string, Stretch>();
    for (const place of keepLongest(places))
      if (keyOf(place).length > 1 && !distinct.has(keyOf(place))) distinct.set(keyOf(place), place);
    return Array.from(distinct.values(), ({ start, end }) => ({
      text: tidied(text.slice(start, end), file),
      place: { start, end },
    }));
  };
  // 澄屿科技, beside 上海澄屿科技有限公司, is the same employer.
  const isShortForm = (company: Stretch): boolean =>
    !/公司$/.test(keyOf(company)) &&
    companies.some((other) => keyOf(other).endsWith('公司') && keyOf(other).includes(keyOf(company)));
  return {
    name: valuesAt(name ? [name] : []),
    phone: phoneIn(context),
    email: emailIn(context),
    degree,
    schools: valuesAt(schools),
    majors: valuesAt(majors),
    companies: valuesAt(companies.filter((company) => !isShortForm(company))),
    titles: valuesAt(titles),
  };
}

/** Blanks between Han characters only align them. A PDF also shows Word's automatic gap in Java工程师 as one. */
function tidied(value: string, file: string): string {
  const padding =
    inputOf(file) === 'pdf' ? /(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu : /(?<=\p{sc=Han}) (?=\p{sc=Han})/gu;
  return value.replace(/\s+/g, ' ').replace(padding, '').trim();
}
