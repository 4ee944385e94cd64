import { openDB, type IDBPDatabase } from 'idb';
import type { Term } from '../text/span.ts';
import { FORMAT_VERSION, type DocumentRecord, type HeadRecord, type KeyRecord } from './records.ts';

const NAME = 'zhuanming';

export interface Records {
  documents: DocumentRecord;
  heads: HeadRecord;
  dictionary: Term[];
  redactionKeys: KeyRecord;
}

export const STORES = [
  'documents',
  'heads',
  'dictionary',
  'redactionKeys',
] as const satisfies (keyof Records)[];

/** One transaction, which happens whole or not at all. `remove: 'all'` empties the store. */
export type Change = {
  [Store in keyof Records]: { store: Store; remove: string[] | 'all'; put?: [key: string, Records[Store]] };
}[keyof Records];

/** IndexedDB, with each change told to the other tabs. */
export class Database {
  private connection?: IDBPDatabase;
  private connecting?: Promise<IDBPDatabase>;
  private readonly channel = new BroadcastChannel(NAME);

  /** `onChange` hears what other tabs write. */
  constructor(onChange: (change: Change) => void) {
    this.channel.onmessage = ({ data }: MessageEvent<Change>) => onChange(data);
  }

  /** What has been removed and added, given the keys that the caller knows of. */
  async changesSince(known: Record<keyof Records, string[]>): Promise<Change[]> {
    const transaction = (this.connection ?? (await this.connect())).transaction(STORES);
    const changes: Change[] = [];
    for (const store of STORES) {
      const table = transaction.objectStore(store);
      const [keys, seen] = [new Set((await table.getAllKeys()) as string[]), new Set(known[store])];
      for (const key of seen) if (!keys.has(key)) changes.push({ store, remove: [key] });
      // A redaction key grows in place, so a known one may have changed.
      const wanted = [...keys].filter((key) => store === 'redactionKeys' || !seen.has(key));
      const read = async (key: string): Promise<Change> => ({
        store,
        remove: [],
        put: [key, await table.get(key)],
      });
      for (const change of await Promise.all(wanted.map(read))) changes.push(change);
    }
    return changes;
  }

  /** Once connected, it has asked for the commit by the time it returns, so a closing page can call it. */
  async write(change: Change): Promise<void> {
    const { store, remove, put } = change;
    const transaction = (this.connection ?? (await this.connect())).transaction(store, 'readwrite');
    const table = transaction.store;
    const requests: Promise<unknown>[] = [transaction.done];
    try {
      // The new record goes first: if that throws, the old one is not deleted.
      if (put) requests.push(table.put(put[1], put[0]));
      requests.push(...(remove === 'all' ? [table.clear()] : remove.map((key) => table.delete(key))));
      transaction.commit();
    } finally {
      await Promise.all(requests);
    }
    this.channel.postMessage(change);
  }

  /** Reads, changes and writes a redaction key with no other tab in between. It is on the disk when this resolves. */
  async changeKey(id: string, change: (stored?: KeyRecord) => KeyRecord): Promise<KeyRecord> {
    const store = 'redactionKeys';
    const connection = this.connection ?? (await this.connect());
    const transaction = connection.transaction(store, 'readwrite', { durability: 'strict' });
    const write = async (): Promise<KeyRecord> => {
      const record = change((await transaction.store.get(id)) as KeyRecord | undefined);
      await transaction.store.put(record, id);
      return record;
    };
    const [record] = await Promise.all([write(), transaction.done]);
    this.channel.postMessage({ store, remove: [], put: [id, record] } satisfies Change);
    return record;
  }

  close(): void {
    this.disconnect();
    this.channel.close();
  }

  private async connect(): Promise<IDBPDatabase> {
    this.connecting ??= openDB(NAME, FORMAT_VERSION, {
      upgrade(database) {
        for (const store of STORES) database.createObjectStore(store);
      },
      // A newer version in another tab must not wait for this one.
      blocking: () => this.disconnect(),
      terminated: () => this.disconnect(),
    });
    return (this.connection = await this.connecting);
  }

  private disconnect(): void {
    this.connection?.close();
    this.connection = this.connecting = undefined;
  }
}
