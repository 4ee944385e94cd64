import type { Stretch } from '../../text/span.ts';

/** Each type of private detail, and the word in its pseudonyms. Of two details on one stretch, the earlier type wins. */
export const WORDS = {
  email: '邮箱',
  id: '身份证',
  credit: '信用代码',
  phone: '电话',
  card: '银行卡',
  passport: '护照',
  plate: '车牌',
  case: '案号',
  wechat: '微信',
  birth: '生日',
  number: '号码',
  address: '地址',
  person: '人名',
  org: '机构',
  /** A bare city or country. It is hidden only if the user says so. */
  place: '地名',
  other: '隐去',
  /** What the text holds that would be taken for a pseudonym. */
  literal: '原文',
} as const;

export type DetailType = keyof typeof WORDS;

export const DETAIL_TYPES = Object.keys(WORDS) as DetailType[];

/** What the labels of the heads, and so of a dictionary, stand for. */
export const LABEL_TYPES = new Map<string | null, DetailType>([
  ['PER', 'person'],
  ['NAME', 'person'],
  ['ORG', 'org'],
  ['LOC', 'place'],
]);

export interface Detail extends Stretch {
  type: DetailType;
}

export interface Guess extends Detail {
  score: number;
}

/** Texts to hide wherever they stand. Each is written as `termOf` gives it. */
export type Terms = Map<string, DetailType>;

export function typed(type: DetailType, stretches: Stretch[]): Detail[] {
  return stretches.map(({ start, end }) => ({ start, end, type }));
}

export function byStart(a: Stretch, b: Stretch): number {
  return a.start - b.start || b.end - a.end;
}

/** Joins details that overlap, so that no part of either shows. The longest gives the type. */
export function united(details: Detail[]): Detail[] {
  const rank = ({ type }: Detail): number => DETAIL_TYPES.indexOf(type);
  const unions: Detail[] = [];
  let longest = 0;
  for (const { start, end, type } of details.toSorted((a, b) => byStart(a, b) || rank(a) - rank(b))) {
    const last = unions.at(-1);
    if (!last || last.end <= start) {
      unions.push({ start, end, type });
      longest = end - start;
      continue;
    }
    last.end = Math.max(last.end, end);
    if (end - start > longest) [last.type, longest] = [type, end - start];
  }
  return unions;
}

/** Which of a text's positions lie in any of some stretches. */
export class Coverage {
  private readonly covered: Uint8Array;

  constructor(length: number, stretches: Stretch[]) {
    this.covered = new Uint8Array(length);
    for (const { start, end } of stretches) this.covered.fill(1, start, end);
  }

  has(at: number): boolean {
    return this.covered[at] === 1;
  }

  touches({ start, end }: Stretch): boolean {
    return this.covered.subarray(start, end).includes(1);
  }

  holds({ start, end }: Stretch): boolean {
    return !this.covered.subarray(start, end).includes(0);
  }
}
