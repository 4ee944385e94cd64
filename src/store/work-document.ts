import type { Annotation } from '../train/annotation.ts';
import type { DocumentRecord } from './records.ts';

const TITLE_LENGTH = 14;

/** A document as one tab holds it. */
export class WorkDocument {
  name = '';
  edited = Date.now();
  use: DocumentRecord['use'] = 'train';
  partial: string[] = [];
  inMemoryOnly = false;
  /** The keys that it may be stored under, the newest last. There are several only while a save is under way. */
  keys: string[] = [];

  /** A function stands for an annotation that costs too much to build at each keystroke. */
  constructor(public content: Annotation | (() => Annotation)) {}

  static from({ annotation, ...fields }: DocumentRecord): WorkDocument {
    return Object.assign(new WorkDocument(annotation), fields);
  }

  get annotation(): Annotation {
    if (typeof this.content === 'function') this.content = this.content();
    return this.content;
  }

  get record(): DocumentRecord {
    const { name, edited, annotation, use, partial } = this;
    return { name, edited, annotation, use, partial };
  }

  /** Its name, or else its first words. */
  get title(): string {
    if (this.name) return this.name;
    const opening = [...this.annotation.text.trimStart().slice(0, 2 * TITLE_LENGTH + 2)];
    return opening.slice(0, TITLE_LENGTH).join('') + (opening.length > TITLE_LENGTH ? '…' : '');
  }
}
