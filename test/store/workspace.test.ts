import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync, strToU8, unzipSync, zipSync } from 'fflate';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { pseudonymised } from '../../src/extract/redact/replace.ts';
import { restoreBackup, writeBackup } from '../../src/store/backup.ts';
import { WorkDocument } from '../../src/store/work-document.ts';
import { Workspace } from '../../src/store/workspace.ts';
import { annotationOf, unannotated } from '../../src/train/annotation.ts';
import { BACKBONE_IDS } from '../../src/ui/models.ts';

const tabs: Workspace[] = [];
const emptyTheBrowser = () => {
  tabs.splice(0).forEach((tab) => tab.close());
  vi.stubGlobal('indexedDB', new IDBFactory());
};
beforeEach(emptyTheBrowser);
afterEach(() => void vi.restoreAllMocks());

async function openTab() {
  const tab = new Workspace();
  tabs.push(tab);
  await tab.loaded;
  return tab;
}

const textsOf = (tab) => tab.recent.map(({ annotation }) => annotation.text).sort();
const storedTexts = async () => textsOf(await openTab());
const type = (tab, document, text) => tab.update(Object.assign(document, { content: unannotated(text) }));
const blank = () => new WorkDocument(unannotated(''));

test('quick edits end as one stored document, with the last text', async () => {
  const [tab, document] = [await openTab(), blank()];
  for (const text of ['商', '商砚', '商砚宁']) type(tab, document, text);
  await expect.poll(storedTexts).toEqual(['商砚宁']);
  tab.remove(document);
  await expect.poll(storedTexts).toEqual([]);
});

test('when two tabs edit a document at once, both versions stay', async () => {
  const [first, second] = [await openTab(), await openTab()];
  type(first, blank(), '原文');
  await expect.poll(() => textsOf(second)).toEqual(['原文']);
  type(first, first.recent[0], '甲的');
  type(second, second.recent[0], '乙的');
  for (const texts of [() => textsOf(first), () => textsOf(second), storedTexts])
    await expect.poll(texts).toEqual(['乙的', '甲的']);
});

test('a failed save keeps the stored version, and is made good later', async () => {
  const [tab, document] = [await openTab(), blank()];
  type(tab, document, '旧的');
  await expect.poll(storedTexts).toEqual(['旧的']);
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('No room.', 'QuotaExceededError');
  });
  type(tab, document, '新的');
  await expect.poll(() => tab.fault?.name).toBe('QuotaExceededError');
  expect([tab.hasUnstoredWork, await storedTexts()]).toEqual([true, ['旧的']]);

  put.mockRestore();
  await tab.save();
  expect([tab.hasUnstoredWork, await storedTexts()]).toEqual([false, ['新的']]);
});

test('a fault stands until its own item is saved', async () => {
  const tab = await openTab();
  const { put } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...args) {
    if (this.name === 'heads') throw new DOMException('No room.', 'QuotaExceededError');
    return put.apply(this, args);
  });
  tab.putHead(head);
  type(tab, blank(), '小的');
  await expect.poll(storedTexts).toEqual(['小的']);
  expect([tab.hasUnstoredWork, tab.fault.name]).toEqual([true, 'QuotaExceededError']);
});

test('a tab catches up with a save that it was not told of', async () => {
  const first = await openTab();
  type(first, blank(), '原文');
  const second = await openTab();
  vi.spyOn(BroadcastChannel.prototype, 'postMessage').mockImplementation(() => undefined);
  type(first, first.recent[0], '改过的');
  await first.save();
  await second.refresh();
  expect(textsOf(second)).toEqual(['改过的']);
});

test("a newer version's store is left alone", async () => {
  await new Promise((resolve) => (indexedDB.open('zhuanming', 99).onsuccess = resolve));
  expect((await openTab()).fault.name).toBe('VersionError');
});

const head = {
  name: '菜名',
  created: 5,
  state: 'kept',
  labels: ['LOC', 'ORG', 'PER'],
  backbone: BACKBONE_IDS.compact,
  bytes: new Uint8Array(readFileSync('public/weights/msra.compact.safetensors')),
};

test('tabs follow the dictionary, keep both of two changes at once, and delete it with everything', async () => {
  const [one, two] = [await openTab(), await openTab()];
  const terms = (tab: Workspace) => () => Object.fromEntries(tab.dictionary);
  one.setDictionary([['星槎', 'PRODUCT']]);
  two.setDictionary([['文章', null]]);
  for (const tab of [one, two]) await expect.poll(terms(tab)).toEqual({ 星槎: 'PRODUCT', 文章: null });
  one.setDictionary([['文章', null]]);
  await expect.poll(terms(two)).toEqual({ 文章: null });
  expect(terms(await openTab())()).toEqual({ 文章: null });
  await two.clear();
  await expect.poll(terms(one)).toEqual({});
  expect(terms(await openTab())()).toEqual({});
});

const emptyKey = { name: '合同', created: 3, entries: {} };
const redactIn = (tab: Workspace, name: string) =>
  tab.redactionKeys.change('k', emptyKey, (record) => ({
    ...record,
    entries: pseudonymised([{ text: name, details: [{ start: 0, end: 2, type: 'person' }] }], record.entries)
      .key,
  }));
const entriesOf = (tab: Workspace) => tab.redactionKeys.records.get('k')?.entries;

test('two tabs that extend a key at once give each name its own pseudonym', async () => {
  const [one, two] = [await openTab(), await openTab()];
  await Promise.all([redactIn(one, '张三'), redactIn(two, '李四')]);
  const both = { '[人名1]': '张三', '[人名2]': '李四' };
  for (const tab of [one, two, await openTab()]) await expect.poll(() => entriesOf(tab)).toEqual(both);
  await one.clear();
  await expect.poll(() => entriesOf(two)).toBeUndefined();
  expect(entriesOf(await openTab())).toBeUndefined();
});

test('a key that the store refuses lives on in memory, and is stored with its next entry', async () => {
  const tab = await openTab();
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('No room.', 'QuotaExceededError');
  });
  await redactIn(tab, '张三');
  expect([tab.redactionKeys.isStored('k'), entriesOf(tab)]).toEqual([false, { '[人名1]': '张三' }]);
  put.mockRestore();
  await redactIn(tab, '李四');
  expect(entriesOf(await openTab())).toEqual({ '[人名1]': '张三', '[人名2]': '李四' });
});

test('a backup has the redaction keys only if asked', async () => {
  const first = await openTab();
  await redactIn(first, '张三');
  const [without, withKeys] = [writeBackup(first), writeBackup(first, { withKeys: true })];
  emptyTheBrowser();
  const tab = await openTab();
  const added = [];
  for (const bytes of [without, withKeys, withKeys])
    added.push((await restoreBackup(tab, bytes, 'b.zip')).keys);
  expect(added).toEqual([0, 1, 0]);
});

async function backupOfSomeWork() {
  const tab = await openTab();
  const annotation = annotationOf([
    { text: '𠮷田\r\n来了\ud800。', entities: [{ start: 0, end: 3, label: '人' }], checked: true },
    { text: '好', entities: [] },
  ]);
  tab.update(WorkDocument.from({ name: '甲', edited: 7, annotation, use: 'dev', partial: ['人'] }));
  tab.update(Object.assign(new WorkDocument(unannotated('私密')), { inMemoryOnly: true }));
  tab.putHead(head);
  tab.setDictionary([['星槎', 'PRODUCT']]);
  await tab.save();
  const saved = { bytes: writeBackup(tab), records: tab.recent.map(({ record }) => record) };
  emptyTheBrowser();
  return saved;
}

test('a backup restores everything, once, and stores nothing that was in memory only', async () => {
  const { bytes, records } = await backupOfSomeWork();
  const tab = await openTab();
  expect(await restoreBackup(tab, bytes, 'b.zip')).toEqual({ documents: 2, heads: 1, terms: 1, keys: 0 });
  expect(await restoreBackup(tab, bytes, 'b.zip')).toEqual({ documents: 0, heads: 0, terms: 0, keys: 0 });
  expect(tab.recent.map(({ record }) => record)).toEqual(records);
  await expect.poll(storedTexts).toEqual([records[1].annotation.text]);
  const [{ bytes: file, ...restored }] = (await openTab()).heads.values();
  expect({ ...restored, bytes: Buffer.compare(file, head.bytes) }).toEqual({ ...head, bytes: 0 });
});

const editing = (from, to) => (bytes) => {
  const files = unzipSync(bytes);
  const index = Buffer.from(gunzipSync(files['backup.json.gz'])).toString().replace(from, to);
  return zipSync({ ...files, 'backup.json.gz': gzipSync(strToU8(index)) }, { level: 0 });
};

function withWrongIndexSum(bytes) {
  const files = unzipSync(bytes);
  // A gzip file ends with its CRC and its length, four bytes each.
  const index = files['backup.json.gz'];
  return zipSync({ ...files, 'backup.json.gz': index.with(-8, index.at(-8) ^ 1) }, { level: 0 });
}

test.each([
  ['cut short', (bytes) => bytes.subarray(0, -100), 'invalid zip'],
  ['of another program', () => zipSync({ 'a.txt': strToU8('a') }), 'lacks backup.json'],
  ['from a newer version', editing('"version":1', '"version":2'), 'format version 2'],
  ['with a span past its text', editing('"end":3', '"end":300'), 'do not fit its text'],
  ['with a damaged index', withWrongIndexSum, 'incorrect data check'],
  ['with a damaged head', (bytes) => bytes.with(1e6, bytes[1e6] ^ 1), 'checksum'],
])('a backup %s is refused whole', async (_, damage, reason) => {
  const { bytes } = await backupOfSomeWork();
  const tab = await openTab();
  await expect(restoreBackup(tab, damage(bytes), 'b.zip')).rejects.toThrow(reason);
  expect([tab.documents.size, tab.heads.size]).toEqual([0, 0]);
});
