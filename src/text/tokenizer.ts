import { fold } from './fold.ts';

export interface Token {
  id: number;
  /** Its place in the untouched text, in UTF-16 units. */
  start: number;
  end: number;
  /**
   * `joined`: it continues the word or the character before it, so no entity has an edge between them.
   * `blank`: white space or an emoji, on which no entity starts or ends.
   */
  kind: 'plain' | 'joined' | 'blank';
}

/** One character of the folded text. */
interface Unit {
  text: string;
  role: 'han' | 'letter' | 'symbol' | 'space';
  /** As a word of its own, which most characters are. */
  id: number | undefined;
  start: number;
  end: number;
}

type Reading = 'invisible' | 'mark' | Pick<Unit, 'text' | 'role' | 'id'>[];

/** For an unknown word, a window's start and end, and a blank. */
export const SPECIAL_PIECES = ['[UNK]', '[CLS]', '[SEP]', '[unused1]'];

const SPACE: Reading = [{ text: ' ', role: 'space', id: undefined }];
const HAN = /\p{Script=Han}/u;

/** As in BERT, a longer word is unknown. */
const LONGEST_WORD = 100;

/** It makes an emoji of the digit before it. */
const KEYCAP = 0x20e3;

/** BERT's WordPiece, with offsets recorded on the way. */
export class Tokenizer {
  private readonly unknown: number;
  private readonly first: number;
  private readonly last: number;
  private readonly blank: number;
  private readonly ids: Map<string, number>;
  private readonly readings = new Map<number, Reading>();

  /** Each key of `variants` is looked up as its value. */
  constructor(vocabulary: readonly string[], variants: Record<string, string> = {}) {
    this.ids = new Map(vocabulary.map((piece, id) => [piece, id]));
    const idOf = (piece: string): number => {
      const id = this.ids.get(piece);
      if (id === undefined) throw new Error(`The vocabulary lacks ${piece}.`);
      return id;
    };
    [this.unknown, this.first, this.last, this.blank] = SPECIAL_PIECES.map(idOf);
    for (const [variant, piece] of Object.entries(variants)) this.ids.set(variant, idOf(piece));
  }

  tokenize(text: string): Token[] {
    const units = this.unitsOf(text);
    const tokens: Token[] = [];
    const add = (token: Token): void => {
      if (tokens.length && token.start < tokens[tokens.length - 1].end) token.kind = 'joined';
      tokens.push(token);
    };
    for (let i = 0, next = 1; i < units.length; i = next++) {
      const { role, id, start, end } = units[i];
      if (role === 'space') {
        // Only between Han characters is a blank the one sign of a boundary, as in 张三 李四.
        const parts = units[i - 1]?.role === 'han' && units[next]?.role === 'han';
        if (parts) tokens.push({ id: this.blank, start, end, kind: 'blank' });
        continue;
      }
      if (role === 'letter') while (units[next]?.role === 'letter') next++;
      if (next === i + 1) add({ id: id ?? this.unknown, start, end, kind: 'plain' });
      else this.piecesOf(units.slice(i, next)).forEach(add);
    }
    return tokens;
  }

  /** The ids that BERT reads for these tokens. */
  frame(tokens: readonly Token[]): number[] {
    return [this.first, ...tokens.map(({ id }) => id), this.last];
  }

  private unitsOf(text: string): Unit[] {
    const units: Unit[] = [];
    for (let start = 0, end: number; start < text.length; start = end) {
      const code = text.codePointAt(start) as number;
      end = start + (code > 0xffff ? 2 : 1);
      let reading = this.readings.get(code);
      if (!reading) this.readings.set(code, (reading = read(text.slice(start, end), this.ids)));
      const previous = units.at(-1);
      if (reading === 'invisible') continue;
      if (reading === 'mark') {
        if (previous) previous.end = end;
        if (previous?.role === 'letter' && code === KEYCAP) previous.role = 'symbol';
      } else if (reading[0].role === 'space' && previous?.role === 'space') previous.end = end;
      else for (const { text, role, id } of reading) units.push({ text, role, id, start, end });
    }
    return units;
  }

  /** The longest known piece first; if any part has none, the whole word is unknown. */
  private piecesOf(word: Unit[]): Token[] {
    const unknown: Token[] = [
      { id: this.unknown, start: word[0].start, end: word[word.length - 1].end, kind: 'plain' },
    ];
    if (word.length > LONGEST_WORD) return unknown;
    const pieces: Token[] = [];
    for (let from = 0; from < word.length;) {
      let piece = from ? '##' : '';
      let id: number | undefined;
      let to = from;
      for (let i = from; i < word.length; i++) {
        piece += word[i].text;
        const known = this.ids.get(piece);
        if (known !== undefined) [id, to] = [known, i + 1];
      }
      if (id === undefined) return unknown;
      pieces.push({ id, start: word[from].start, end: word[to - 1].end, kind: from ? 'joined' : 'plain' });
      from = to;
    }
    return pieces;
  }
}

function read(character: string, known: ReadonlyMap<string, number>): Reading {
  if (/\p{White_Space}/u.test(character)) return SPACE;
  if (/[\p{M}\p{Emoji_Modifier}]/u.test(character)) return 'mark';
  if (/[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/u.test(character)) return 'invisible';
  // Heads learn [UNK] as a rare character in a name, so an emoji or an ornament must not look like one.
  if (/\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(character)) return SPACE;
  if (
    /\p{S}/u.test(character) &&
    !Array.from(fold(character)).some((part) => known.has(part) || HAN.test(part))
  )
    return SPACE;
  // ① and ℃ fold to a digit and a letter, but are no part of the word beside them.
  const spells = !/[\p{No}\p{S}]/u.test(character);
  // A few letters, such as the half-width ﾞ, fold to nothing.
  return Array.from(fold(character) || character, (text) => ({
    text,
    role: HAN.test(text) ? 'han' : spells && /[\p{L}\p{N}]/u.test(text) ? 'letter' : 'symbol',
    id: known.get(text),
  }));
}
