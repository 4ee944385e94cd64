// What one phrase is, by the model and by its shape: part of a sentence, or an organisation, a post or a major.
import { isInside, type Span, type Stretch } from '../../text/span.ts';
import { DEGREE } from './degree-words.ts';
import {
  ASIDE,
  DEPARTMENT,
  EMPLOYER,
  GRAMMAR,
  LEGAL_FORM,
  OPENING_VERB,
  POST_ON_PLATFORM,
  SCHOOL,
  TITLE,
  UP_TO_EMPLOYER_END,
} from './vocabulary.ts';

/** `unknown` is a phrase of an entry that only its neighbours can explain. */
export type Kind = 'org' | 'title' | 'major' | 'unknown';

export type Found = Stretch & { kind: Kind };

/** By the model's labels. */
export const KINDS: Partial<Record<string, Kind>> = { ORG: 'org', TITLE: 'title', PRO: 'major' };
const LONGEST_PHRASE = 45;
/** They end as names do. */
const KIND_OF_COMPANY = /^(?:上市|民营|外资)公司$/;
const KIND_OF_SCHOOL = /^(?:普通|职业|全日制|学历)(?:初中|高中|中专)$/;
const OF_STUDIES = /专业|学习|系$|[学硕博]士|本科|专科|大专|研究生/;

export function isOfSentence(plain: string, phrase: Stretch, entities: Span[]): boolean {
  const text = plain.slice(phrase.start, phrase.end);
  if (ASIDE.test(text) && text.length < 8) return false;
  const name = entities.find(({ start, label }) => start === phrase.start && label === 'ORG');
  // 美的集团 has a 的.
  const rest = plain.slice(name?.end ?? phrase.start, phrase.end);
  if (text.length > LONGEST_PHRASE || GRAMMAR.test(rest.replace(/在[职读线]/, '')) || OPENING_VERB.test(rest))
    return true;
  // Words before a name make a sentence of it, as in 代理某某有限公司.
  const inner = entities.find(
    ({ start, end, label }) => label === 'ORG' && start > phrase.start && end <= phrase.end,
  );
  const isOneName =
    inner && (LEGAL_FORM.test(text) || SCHOOL.test(text)) && !/[为于有和及]/.test(plain[inner.start - 1]);
  return Boolean(inner && !name && !isOneName);
}

/** As in 服务过的品牌:…, where 腾讯:… and 本科:… are part of an entry. */
export function isUnknownLabel(plain: string, phrase: Stretch, entities: Span[]): boolean {
  const text = plain.slice(phrase.start, phrase.end);
  const isName = entities.some(({ start, label }) => start === phrase.start && label === 'ORG');
  return plain[phrase.end] === ':' && !isName && ![DEGREE, TITLE, EMPLOYER].some((kind) => kind.test(text));
}

export function readPhrase(plain: string, phrase: Stretch, entities: Span[]): Found[] {
  const { start, end } = phrase;
  const text = plain.slice(start, end);
  const whole = (kind: Kind): Found[] => [{ start, end, kind }];
  if (KIND_OF_COMPANY.test(text) || isUnknownLabel(plain, phrase, entities)) return [];
  if (EMPLOYER.test(text) || (SCHOOL.test(text) && !KIND_OF_SCHOOL.test(text))) return whole('org');
  if (POST_ON_PLATFORM.test(text)) return whole('title');

  const nameEnd = endOfLeadingName(plain, phrase, entities);
  if (nameEnd) {
    const later = entities.filter((entity) => entity.start >= nameEnd);
    const after = readPhrase(plain, { start: nameEnd, end }, later);
    // A name with more words is a matter of the job, as in 某某银行核心系统.
    const isMatter = after.length > 0 && after.every(({ kind }) => kind === 'unknown');
    return isMatter && !LEGAL_FORM.test(text) && !text.includes('毕业生')
      ? whole('unknown')
      : [{ start, end: nameEnd, kind: 'org' }, ...after];
  }

  const majors = entities.filter((entity) => entity.label === 'PRO' && isInside(entity, phrase));
  if (majors.length && OF_STUDIES.test(text)) return majors.map((major) => ({ ...major, kind: 'major' }));
  if (TITLE.test(text) && text.length > 1) return whole('title');
  if (ASIDE.test(text) || DEGREE.test(text)) return [];
  const covering = entities.find((entity) => isInside(phrase, entity));
  if (covering?.label === 'PRO') return whole('major');
  if (DEPARTMENT.test(text)) return [];
  return whole(KINDS[covering?.label ?? ''] ?? 'unknown');
}

/** Where an organisation's name ends, if one opens the phrase and a word follows, as in 某某银行柜员. */
function endOfLeadingName(plain: string, { start, end }: Stretch, entities: Span[]): number | undefined {
  const tagged = entities.find((one) => one.label === 'ORG' && one.start <= start && one.end < end - 1);
  const shaped = UP_TO_EMPLOYER_END.exec(plain.slice(start, end))?.[0];
  const nameEnd = shaped && (tagged || shaped.length > 4) ? start + shaped.length : tagged?.end;
  if (!nameEnd || nameEnd >= end - 1) return undefined;
  return !shaped && DEPARTMENT.test(plain.slice(start, nameEnd)) ? undefined : nameEnd;
}
