import type { ReactiveControllerHost } from 'lit';
import { chosen, type Chosen } from '../../extract/redact/choices.ts';
import type { DetailType } from '../../extract/redact/details.ts';
import type { Key } from '../../extract/redact/key.ts';
import { termOf } from '../../extract/redact/plain.ts';
import type { Workspace } from '../../store/workspace.ts';
import { Finder } from './finder.ts';

/** The text to redact, and what is to be hidden in it. It is never stored. */
export class Draft {
  text = '';
  /** Nothing until all of `text` has been read, and a new object after each choice. */
  details?: Chosen;
  /** The key and the dictionary whose entries were looked for too. */
  key: Key = {};
  dictionary?: Workspace['dictionary'];
  readonly finder: Finder;
  private readonly choices = new Map<string, DetailType | null>();

  constructor(private readonly host: ReactiveControllerHost) {
    this.finder = new Finder(host, () => this.applyChoices());
  }

  read(text: string, key: Key, dictionary: Workspace['dictionary']): void {
    // What was safe to show in one text may not be in the next.
    if (!sharesAnEnd(text, this.text))
      for (const [term, type] of this.choices) if (!type) this.choices.delete(term);
    Object.assign(this, { text, key, dictionary, details: undefined });
    this.finder.find(text, { key, dictionary: [...dictionary] });
  }

  clear(): void {
    this.choices.clear();
    this.read('', {}, new Map());
  }

  /** Hides every mention of a text as `type`, or with `null` shows them. */
  choose(mention: string, type: DetailType | null): void {
    this.choices.set(termOf(mention), type);
    this.applyChoices();
  }

  private applyChoices(): void {
    const { found } = this.finder;
    this.details = found && chosen(this.text, found, this.choices);
    this.host.requestUpdate();
  }
}

const END_LENGTH = 12;

/** Whether one could be an edit of the other. */
function sharesAnEnd(a: string, b: string): boolean {
  const length = Math.min(END_LENGTH, a.length, b.length);
  return length > 0 && (a.startsWith(b.slice(0, length)) || a.endsWith(b.slice(-length)));
}
