// The model's spans, less what can be seen to be no part of a name.
import type { Entity } from '../../text/span.ts';
import { Coverage, LABEL_TYPES, type Detail, type Guess } from './details.ts';
import { Evidence } from './evidence.ts';
import { FAINT, LIKELY } from './heads.ts';
import { isEnglish, properNounsIn } from './latin.ts';
import { isOrdinary, trimmed } from './ordinary.ts';
import { matchesWithin, pattern, textAt } from './patterns.ts';
import { BLOT } from './plain.ts';

/** From a letter to a letter, a digit or a closing bracket, with no number, comma or cell's edge between. */
const CORE = pattern`[\p{L}\d] (?:[^${BLOT},、;\t|]{0,200} (?!的 | (?<=行)卡) (?:[\p{L}\p{M}\d] | (?<=\(.{1,20}) \)))?`;
/** A word in small letters, an acronym, or a name with the next particle or verb stuck to it. 李想 is too short for that. */
const IS_NO_NAME =
  /^[a-z][\w ]*$|^[A-Z]{2,4}$|[呢吗吧啊了未所系说我你让请及]$|..[他她那这叫给去买卖欠想要应代委告称问把被就还已在是或]$| [男女]$/;
const IS_ENGLISH_LABEL = /^[a-z]+[:=]$/i;

export function certain(details: Detail[]): Guess[] {
  return details.map((detail) => ({ ...detail, score: 1 }));
}

/** `plain` is the text that was tagged, with its numbers blotted out. */
export function guessesOf(entities: Entity[], plain: string): Guess[] {
  const guesses = entities.flatMap(({ label, score, ...entity }) =>
    matchesWithin(CORE, plain, entity)
      .flatMap((core) => (isEnglish(core, plain) ? properNounsIn(core, plain) : [core]))
      .map((name): Guess => ({ ...name, type: LABEL_TYPES.get(label)!, score }))
      .map((guess) => trimmed(guess, plain)),
  );
  const isWord = (guess: Guess): boolean => isOrdinary(guess, plain);
  const common = guesses.filter((guess) => guess.score >= FAINT && isWord(guess));
  const words = new Coverage(plain.length, common);
  const evidence = new Evidence(guesses, plain);
  return guesses.filter((guess) => {
    const text = textAt(plain, guess);
    // The 周 of 周会 goes with it.
    if (text.length === 1 ? words.holds(guess) : isWord(guess)) return false;
    const isNoName = IS_NO_NAME.test(text) || IS_ENGLISH_LABEL.test(text + plain[guess.end]);
    return (guess.score >= LIKELY || !isNoName) && evidence.supports(guess);
  });
}
