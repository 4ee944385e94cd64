import type { Key } from '../extract/redact/key.ts';
import type { Change, Database } from './database.ts';
import { newKey, type KeyRecord } from './records.ts';

/** Whether `key` gives each of `part`'s pseudonyms the same text. */
export function includesKey(key: Key, part: Key): boolean {
  return Object.entries(part).every(([pseudonym, text]) => key[pseudonym] === text);
}

/**
 * The redaction keys. Two versions of one could give a pseudonym two meanings, so unlike a document a key is changed in
 * place, from its stored form. If the store fails it lives on in memory, and `isStored` says so.
 */
export class KeyRing {
  readonly records = new Map<string, KeyRecord>();
  private readonly unstored = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly onChange: () => void,
  ) {}

  get storedIds(): string[] {
    return [...this.records.keys()].filter((id) => this.isStored(id));
  }

  /** The latest first. */
  get recent(): [id: string, record: KeyRecord][] {
    return [...this.records].sort(([, a], [, b]) => b.created - a.created);
  }

  isStored(id: string): boolean {
    return this.records.has(id) && !this.unstored.has(id);
  }

  /** `change` gets the newest form of the key, or `first` if there is none. It may be called twice. */
  async change(id: string, first: KeyRecord, change: (record: KeyRecord) => KeyRecord): Promise<void> {
    const inMemory = this.unstored.has(id) ? this.records.get(id) : undefined;
    let record: KeyRecord;
    try {
      record = await this.database.changeKey(id, (stored) => {
        if (inMemory && stored && !includesKey(inMemory.entries, stored.entries))
          throw new Error('Another tab has extended this key differently.');
        return change(inMemory ?? stored ?? this.records.get(id) ?? first);
      });
      this.unstored.delete(id);
    } catch {
      record = change(this.records.get(id) ?? first);
      this.unstored.add(id);
    }
    this.records.set(id, record);
    this.onChange();
  }

  /** Resolves to its id. A key that is already here, or an earlier form of one, is not added again. */
  async add(record: KeyRecord): Promise<string> {
    const [known] = this.recent.find(([, { entries }]) => includesKey(entries, record.entries)) ?? [];
    const id = known ?? newKey();
    if (!known) await this.change(id, record, (same) => same);
    return id;
  }

  async remove(id: string): Promise<void> {
    const change = { store: 'redactionKeys', remove: [id] } satisfies Change;
    // A store that refuses everything holds nothing to delete.
    await this.database.write(change).catch((error: unknown) => {
      if (this.isStored(id)) throw error;
    });
    this.unstored.delete(id);
    this.follow(change);
    this.onChange();
  }

  /** Brings memory in line with a change to the store. */
  follow({ remove, put }: Extract<Change, { store: 'redactionKeys' }>): void {
    if (remove === 'all') this.unstored.clear();
    for (const id of remove === 'all' ? [...this.records.keys()] : remove)
      if (!this.unstored.has(id)) this.records.delete(id);
    if (!put || this.unstored.has(put[0])) return;
    const [id, record] = put;
    // Word of another tab's change can come after a later one of this tab's.
    const known = this.records.get(id)?.entries ?? {};
    this.records.set(id, includesKey(known, record.entries) ? { ...record, entries: known } : record);
  }
}
