import { Remembered } from '../storage.ts';
import { en, type Messages } from './en.ts';
import { zh } from './zh.ts';

const chosen = new Remembered('localStorage', 'language');

/** The first of the wanted language tags that the page speaks, or English. */
export function messagesFor(wanted: readonly string[]): Messages {
  const first = wanted.find((tag) => /^(zh|en)\b/i.test(tag));
  return first?.toLowerCase().startsWith('zh') ? zh : en;
}

/** The page's language: the user's choice, or else the browser's. It fires `change`. */
class Language extends EventTarget {
  private current?: Messages;

  get messages(): Messages {
    return (this.current ??= messagesFor([chosen.read() ?? '', ...navigator.languages]));
  }

  get other(): Messages {
    return this.messages === en ? zh : en;
  }

  switch(): void {
    this.current = this.other;
    chosen.write(this.current.languageTag);
    this.dispatchEvent(new Event('change'));
  }
}

export const language = new Language();
