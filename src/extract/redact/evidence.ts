// Whether to believe a guess. The less sure the model is, the more its shape and its neighbours must say.
import type { Stretch } from '../../text/span.ts';
import { Coverage, type DetailType, type Guess } from './details.ts';
import { FAINT, LIKELY, PLAUSIBLE } from './heads.ts';
import { endsLikeOrganisation } from './organisations.ts';
import { HAN, matcherAt, part, textAt } from './patterns.ts';
import { RELATION, surnameOf } from './people.ts';
import { KNOWN_PLACE } from './vocabulary.ts';

const IS_SHORT = new RegExp(`^${HAN}{2,4}$`, 'u');
const IS_LONG = new RegExp(`${HAN}{5}$`, 'u');
const IS_HAN = new RegExp(HAN, 'u');
const IS_JOINT = /[、/和及与跟同]/;
const IS_REGION = new RegExp(`[国省市区县州旗]$|^${KNOWN_PLACE}$`);
const followsCue = matcherAt(part`(?<=${RELATION} | [和跟找让请问])`);
const LONGEST_CHINESE_NAME = 3;
/** A brand and a trade are mostly this long each. */
const WORD = 2;

export class Evidence {
  private readonly likely: Coverage;
  private readonly names: Coverage;
  private readonly plausible: Set<string>;

  /** `guesses` are all that the model made in `plain`. */
  constructor(
    guesses: Guess[],
    private readonly plain: string,
  ) {
    const plausible = guesses.filter(({ score }) => score >= PLAUSIBLE);
    const covering = (wanted: (guess: Guess) => boolean): Coverage =>
      new Coverage(plain.length, plausible.filter(wanted));
    this.likely = covering(({ score }) => score >= LIKELY);
    this.names = covering(({ type }) => type !== 'place');
    this.plausible = new Set(plausible.map((guess) => keyOf(guess.type, guess)));
  }

  supports(guess: Guess): boolean {
    const { type, score } = guess;
    const text = textAt(this.plain, guess);
    // One character is no organisation, but it may begin one.
    if (text.length === 1) return score >= PLAUSIBLE && (type !== 'org' || this.names.has(guess.end));
    // A long and doubtful one has mostly taken in the words beside it.
    if (type === 'org' && score < LIKELY && IS_LONG.test(text) && !endsLikeOrganisation(text)) return false;
    if (score >= PLAUSIBLE || this.standsAsName(guess, text)) return true;
    if (score < FAINT) return false;
    if (type === 'org') return this.looksLikeOrganisation(guess, text);
    // Without a name's shape, the faintest are mostly jargon, and one beside a name is the next word.
    return isShaped(text) || (score >= 3 * FAINT && !this.names.touches(guess));
  }

  /** 立群和一帆, 室友欣然, or a surname that opens a clause. */
  private standsAsName(guess: Guess, text: string): boolean {
    const { plain, names } = this;
    const { start, end, type } = guess;
    if (!IS_SHORT.test(text) || names.touches(guess)) return false;
    const [before, after] = [plain.charAt(start - 1), plain.charAt(end)];
    if (IS_JOINT.test(before) && names.has(start - 2)) return true;
    if (IS_JOINT.test(after) && names.has(end + 1)) return true;
    return (
      type === 'person' && (Boolean(followsCue(plain, start)) || (isShaped(text) && !IS_HAN.test(before)))
    );
  }

  private looksLikeOrganisation(guess: Guess, text: string): boolean {
    // The model takes a brand that it has never seen for a place.
    if (this.plausible.has(keyOf('place', guess)) && !IS_REGION.test(text)) return true;
    // It is surer of 途虎 than of 途虎养车.
    const brand = { start: guess.start, end: guess.start + WORD };
    if (text.length === 2 * WORD && this.plausible.has(keyOf('org', brand))) return true;
    return endsLikeOrganisation(text) && (text.length === 2 * WORD || !this.likely.touches(guess));
  }
}

function keyOf(type: DetailType, { start, end }: Stretch): string {
  return `${type} ${start} ${end}`;
}

function isShaped(text: string): boolean {
  return /^(.)\1$/.test(text) || (Boolean(surnameOf(text)) && text.length <= LONGEST_CHINESE_NAME);
}
