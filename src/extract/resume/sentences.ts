// What the words around a mention say about it, where a resume is written in sentences.
import type { Stretch } from '../../text/span.ts';
import { stretchesOf } from '../contacts.ts';
import { REFEREES, RELATIVES } from './labels.ts';
import type { Piece } from './layout.ts';
import { anyOf, containing } from './patterns.ts';

/** Cues further off than this are not looked for. */
const REACH = 60;
const SENTENCE_END = /[。!?;]/;
const CLAUSE_END = /[。!?;,()\t]/;

const WISH = containing(
  '^求 应聘 应征 求职 竞聘 报考 申请 (?<!新)希望 期望 期盼 意向 有意 寻求 谋求 打算 准备 想(?![科集电汽]) 计划[^员] 拟任 目标是 贵[公司校院单] 在招 正在招聘',
);
const ANOTHER_PERSON = containing(`${RELATIVES} ${REFEREES} 朋友 同学 孩子 [带教辅导]的?学生`);

const FOR_ANOTHER = new RegExp(
  `[替帮代给]我?(?:家|的)?${anyOf(`${RELATIVES} [爸妈哥姐弟妹] 朋友`)}.{0,2}(?:[发投找问写]|求职)`,
  'u',
);

/** A place in a piece. */
export type Placed = Stretch & { piece: Piece };

export function placesOf(pattern: RegExp, plain: string, pieces: Piece[]): Placed[] {
  return pieces.flatMap((piece) =>
    stretchesOf(pattern, plain.slice(piece.start, piece.end)).map(({ start, end }) => ({
      start: piece.start + start,
      end: piece.start + end,
      piece,
    })),
  );
}

export function textBefore(plain: string, { start, piece }: Placed, upTo: 'sentence' | 'clause'): string {
  const text = plain.slice(Math.max(piece.start, start - REACH), start);
  return text.split(upTo === 'sentence' ? SENTENCE_END : CLAUSE_END).at(-1) ?? '';
}

export function textAfter(plain: string, { end, piece }: Placed, upTo: 'sentence' | 'clause'): string {
  return plain
    .slice(end, Math.min(piece.end, end + REACH))
    .split(upTo === 'sentence' ? SENTENCE_END : CLAUSE_END)[0];
}

/** A message may open by saying that it is written for someone else. Then 我 is not the applicant. */
export function isByProxy(plain: string): boolean {
  return FOR_ANOTHER.test(plain.slice(0, REACH));
}

/** False for what the applicant only hopes for, and for what is said of someone else. */
export function isOwnPast(plain: string, place: Placed): boolean {
  const clause = textBefore(plain, place, 'clause');
  // A wish reaches over a comma, until the story goes back to a date or to the applicant.
  const stretch =
    textBefore(plain, place, 'sentence')
      .split(/\d{4}|我[在于是]|曾|目前|现[任在]|本人|毕业/)
      .at(-1) ?? '';
  return !WISH.test(clause) && !WISH.test(stretch) && !ANOTHER_PERSON.test(clause);
}
