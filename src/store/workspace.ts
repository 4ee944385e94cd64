import type { Term } from '../text/span.ts';
import { Database, STORES, type Change, type Records } from './database.ts';
import { KeyRing } from './key-ring.ts';
import { newKey, type HeadRecord } from './records.ts';
import { WorkDocument } from './work-document.ts';

/** Changes that come faster than this share a save. */
const SAVE_EVERY_MS = 250;
/** A save copies the whole document, so a long one waits longer: a second for each million characters. */
const CHARACTERS_A_MS = 1000;
/** Stands for the dictionary among the heads' keys. */
const DICTIONARY = 'dictionary';

/**
 * The user's documents, heads, dictionary and redaction keys. They live in memory, so all works on if the store fails. It fires `change`,
 * `replace` with a document that another tab has edited, and `clear` when any tab deletes everything.
 *
 * Each save of a document goes under a new key and deletes the one before. If two tabs edit at once, both
 * versions therefore stay, and neither has to read before it writes. So with the dictionary, whose versions are merged.
 */
export class Workspace extends EventTarget {
  readonly documents = new Set<WorkDocument>();
  readonly heads = new Map<string, HeadRecord>();
  /** A new map after each change. */
  dictionary: ReadonlyMap<string, string | null> = new Map();
  /** Resolves once what was stored has been read, or cannot be. */
  readonly loaded: Promise<void>;

  private readonly database = new Database((change) => void this.loaded.then(() => this.follow([change])));
  readonly redactionKeys = new KeyRing(this.database, () => this.announce());
  /** Documents, and heads' keys, whose stored form is out of date. */
  private readonly unsaved = new Set<WorkDocument | string>();
  /** Why an item's last save failed, or under `undefined`, the reading. */
  private readonly faults = new Map<WorkDocument | string | undefined, Error>();
  private readonly storedDictionary = { keys: [] as string[] };
  private pause?: ReturnType<typeof setTimeout>;
  private waiting = false;

  constructor() {
    super();
    this.loaded = this.refresh();
  }

  get fault(): Error | undefined {
    return [...this.faults.values()].at(-1);
  }

  /** The documents that have any text, the latest first. */
  get recent(): WorkDocument[] {
    return [...this.documents]
      .filter(({ annotation }) => annotation.text)
      .sort((a, b) => b.edited - a.edited);
  }

  /** Whether closing the tab would lose something. */
  get hasUnstoredWork(): boolean {
    return [...this.faults.keys()].some(Boolean) || this.recent.some(({ inMemoryOnly }) => inMemoryOnly);
  }

  /** Call this after any change to a document, and to add one. */
  update(document: WorkDocument): void {
    this.documents.add(document);
    this.unsaved.add(document);
    this.saveSoon();
  }

  remove(document: WorkDocument): void {
    this.documents.delete(document);
    this.unsaved.add(document);
    void this.save();
  }

  putHead(head: HeadRecord, key = newKey()): string {
    this.heads.set(key, head);
    this.unsaved.add(key);
    void this.save();
    return key;
  }

  changeHead(key: string, fields: Partial<HeadRecord>): void {
    const head = this.heads.get(key);
    if (head) this.putHead({ ...head, ...fields }, key);
  }

  removeHead(key: string): void {
    this.heads.delete(key);
    this.unsaved.add(key);
    void this.save();
  }

  setDictionary(terms: Iterable<Term>): void {
    this.dictionary = new Map(terms);
    this.unsaved.add(DICTIONARY);
    void this.save();
  }

  async clear(): Promise<void> {
    const changes = STORES.map((store): Change => ({ store, remove: 'all' }));
    this.follow(changes);
    await Promise.all(changes.map((change) => this.database.write(change)));
    await this.save();
  }

  /** Writes all that is unsaved, what failed before included. */
  async save(): Promise<void> {
    const items = [...this.unsaved];
    this.unsaved.clear();
    const writes = items.map((item) => this.attempt(item, this.saveItem(item)));
    this.announce();
    await Promise.all(writes);
    // Once for all, since each listener goes through every document.
    if (writes.length) this.announce();
  }

  /** Catches up with the store. A tab that closed as it saved has told nobody. */
  async refresh(): Promise<void> {
    const read = async (): Promise<void> => {
      const known = {
        documents: [...this.documents].flatMap(({ keys }) => keys),
        heads: [...this.heads.keys()],
        dictionary: this.storedDictionary.keys,
        redactionKeys: this.redactionKeys.storedIds,
      };
      this.follow(await this.database.changesSince(known));
    };
    await this.attempt(undefined, read());
    this.announce();
  }

  close(): void {
    clearTimeout(this.pause);
    this.database.close();
  }

  private saveSoon(): void {
    this.waiting = this.pause !== undefined;
    if (this.waiting) return;
    const lengths = [...this.unsaved].map((item) =>
      typeof item === 'string' ? 0 : item.annotation.text.length,
    );
    void this.save();
    this.pause = setTimeout(
      () => {
        this.pause = undefined;
        if (this.waiting) this.saveSoon();
      },
      Math.max(SAVE_EVERY_MS, ...lengths.map((length) => length / CHARACTERS_A_MS)),
    );
  }

  private saveItem(item: WorkDocument | string): Promise<void> {
    if (item === DICTIONARY) return this.saveDictionary();
    return typeof item === 'string' ? this.saveHead(item) : this.saveDocument(item);
  }

  private saveDictionary(): Promise<void> {
    const terms = this.dictionary.size ? [...this.dictionary] : undefined;
    return this.saveVersion('dictionary', this.storedDictionary, terms);
  }

  private saveDocument(document: WorkDocument): Promise<void> {
    const isKept = this.documents.has(document) && !document.inMemoryOnly && document.annotation.text !== '';
    return this.saveVersion('documents', document, isKept ? document.record : undefined);
  }

  /** Puts `record`, if there is one, under a new key, and deletes the versions before it. */
  private async saveVersion<Store extends keyof Records>(
    store: Store,
    versions: { keys: string[] },
    record?: Records[Store],
  ): Promise<void> {
    const [remove, key] = [versions.keys, newKey()];
    if (!record && !remove.length) return;
    if (record) versions.keys = [...remove, key];
    await this.database.write({ store, remove, put: record && [key, record] } as Change);
    versions.keys = versions.keys.filter((other) => !remove.includes(other));
  }

  private saveHead(key: string): Promise<void> {
    const head = this.heads.get(key);
    return this.database.write({ store: 'heads', remove: head ? [] : [key], put: head && [key, head] });
  }

  private async attempt(item: WorkDocument | string | undefined, work: Promise<void>): Promise<void> {
    try {
      await work;
      this.faults.delete(item);
    } catch (error) {
      this.faults.set(item, error as Error);
      if (item) this.unsaved.add(item);
    }
  }

  /** Brings memory in line with changes to the store, no two of which concern one record. */
  private follow(changes: Change[]): void {
    const holders = new Map([...this.documents].map((document) => [document.keys.at(-1), document]));
    for (const change of changes) {
      if (change.store === 'documents') this.followDocuments(change, holders);
      else if (change.store === 'dictionary') this.followDictionary(change);
      else if (change.store === 'redactionKeys') this.redactionKeys.follow(change);
      else this.followHeads(change);
    }
    this.announce();
  }

  private followHeads({ remove, put }: Extract<Change, { store: 'heads' }>): void {
    const gone = remove === 'all' ? [...this.heads.keys()] : remove.filter((key) => !this.unsaved.has(key));
    for (const key of gone) this.heads.delete(key);
    if (put) this.heads.set(...put);
  }

  private followDictionary({ remove, put }: Extract<Change, { store: 'dictionary' }>): void {
    const keys = remove === 'all' ? [] : this.storedDictionary.keys.filter((key) => !remove.includes(key));
    const isReplaced = remove === 'all' || (!keys.length && !this.unsaved.has(DICTIONARY));
    this.dictionary = new Map([...(isReplaced ? [] : this.dictionary), ...(put?.[1] ?? [])]);
    this.storedDictionary.keys = put ? [...keys, put[0]] : keys;
  }

  /** `holders` are the documents by their newest keys. */
  private followDocuments(
    { remove, put }: Extract<Change, { store: 'documents' }>,
    holders: Map<string | undefined, WorkDocument>,
  ): void {
    if (remove === 'all') {
      this.documents.clear();
      return void this.dispatchEvent(new Event('clear'));
    }
    const older = remove.map((key) => holders.get(key)).find(Boolean);
    const replaced = older && !this.unsaved.has(older) && !older.inMemoryOnly ? older : undefined;
    if (!put || holders.has(put[0])) return void (replaced && this.documents.delete(replaced));
    const [key, { annotation, ...fields }] = put;
    const document = replaced ?? new WorkDocument(annotation);
    this.documents.add(Object.assign(document, { ...fields, content: annotation, keys: [key] }));
    if (replaced) this.dispatchEvent(new CustomEvent('replace', { detail: replaced }));
  }

  private announce(): void {
    this.dispatchEvent(new Event('change'));
  }
}
