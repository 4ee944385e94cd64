// A backup is a zip of an index and a file for each head. The zip reader checks no sums, so each has its own.
import { gzipSync, strFromU8, strToU8, zipSync, type Zippable } from 'fflate';
import * as v from 'valibot';
import { KeySchema } from '../extract/redact/key.ts';
import { gunzip, unzip } from '../formats/archives.ts';
import { MOST_UNPACKED_BYTES } from '../formats/limits.ts';
import { readHead } from '../model/head.ts';
import type { Stretch, Term } from '../text/span.ts';
import type { Annotation } from '../train/annotation.ts';
import { FORMAT_VERSION, USES, type DocumentRecord, type HeadRecord, type KeyRecord } from './records.ts';
import { WorkDocument } from './work-document.ts';
import type { Workspace } from './workspace.ts';

const FORMAT = 'zhuanming-backup';
const INDEX = 'backup.json.gz';

const Offset = v.pipe(v.number(), v.integer(), v.minValue(0));
const Time = v.pipe(Offset, v.maxValue(8.64e15));
const STRETCH = { start: Offset, end: Offset };
const Labels = v.array(v.string());

const Version = v.object({ format: v.literal(FORMAT), version: v.number() });
const Index = v.object({
  keys: v.array(v.object({ name: v.string(), created: Time, entries: KeySchema })),
  dictionary: v.array(v.tuple([v.string(), v.nullable(v.string())])),
  documents: v.array(
    v.object({
      name: v.string(),
      edited: Time,
      inMemoryOnly: v.boolean(),
      use: v.picklist(USES),
      partial: Labels,
      annotation: v.pipe(
        v.object({
          text: v.string(),
          entities: v.array(v.object({ ...STRETCH, label: v.string() })),
          rejected: v.array(v.object(STRETCH)),
          checked: v.array(v.object({ ...STRETCH, complete: Labels })),
          breaks: v.array(v.object(STRETCH)),
          labels: Labels,
        }),
        v.check((annotation) => fitsText(annotation), "a document's spans do not fit its text"),
      ),
    }),
  ),
  heads: v.array(
    v.object({
      name: v.string(),
      created: Time,
      state: v.picklist(['unfinished', 'undecided', 'kept']),
      file: v.string(),
    }),
  ),
});

interface Backup {
  documents: (DocumentRecord & { inMemoryOnly: boolean })[];
  heads: HeadRecord[];
  dictionary: Term[];
  keys: KeyRecord[];
}

/** Keys undo redaction, so they are left out unless asked for. */
export function writeBackup(workspace: Workspace, { withKeys = false } = {}): Uint8Array {
  const files: Zippable = {};
  const heads = Array.from(workspace.heads.values(), ({ name, created, state, bytes }, i) => {
    const file = `heads/${i + 1}.safetensors`;
    files[file] = bytes;
    return { name, created, state, file };
  });
  const documents = workspace.recent.map(({ record, inMemoryOnly }) => ({ ...record, inMemoryOnly }));
  const dictionary = [...workspace.dictionary];
  const keys = withKeys ? [...workspace.redactionKeys.records.values()] : [];
  const index = JSON.stringify({
    format: FORMAT,
    version: FORMAT_VERSION,
    documents,
    heads,
    dictionary,
    keys,
  });
  files[INDEX] = gzipSync(strToU8(index), { level: 1 });
  return zipSync(files, { level: 0 });
}

/** Adds what the workspace lacks, and changes nothing that it has. Returns how many of each were added. */
export async function restoreBackup(
  workspace: Workspace,
  bytes: Uint8Array,
  source: string,
): Promise<{ documents: number; heads: number; terms: number; keys: number }> {
  const backup = await readBackup(bytes, source);
  const documentId = ({ name, annotation }: DocumentRecord): string =>
    JSON.stringify([name, annotation], ANNOTATION_KEYS);
  const headId = ({ name, created, state }: HeadRecord): string => JSON.stringify([name, created, state]);
  const present = new Set([
    ...[...workspace.documents].map(documentId),
    ...[...workspace.heads.values()].map(headId),
  ]);
  const documents = backup.documents.filter((document) => !present.has(documentId(document)));
  const heads = backup.heads.filter((head) => !present.has(headId(head)));
  for (const record of documents) workspace.update(WorkDocument.from(record));
  for (const head of heads) workspace.putHead(head);
  const terms = backup.dictionary.filter(([term]) => !workspace.dictionary.has(term));
  if (terms.length) workspace.setDictionary([...workspace.dictionary, ...terms]);
  const known = workspace.redactionKeys.records.size;
  for (const key of backup.keys) await workspace.redactionKeys.add(key);
  const keys = workspace.redactionKeys.records.size - known;
  return { documents: documents.length, heads: heads.length, terms: terms.length, keys };
}

/** Fixes their order, so that equal annotations give equal JSON. */
const ANNOTATION_KEYS = [
  'text',
  'entities',
  'rejected',
  'checked',
  'breaks',
  'labels',
  'start',
  'end',
  'label',
  'complete',
];

async function readBackup(bytes: Uint8Array, source: string): Promise<Backup> {
  try {
    const fileOf = filesIn(bytes);
    const json: unknown = JSON.parse(strFromU8(await gunzip(fileOf(INDEX), MOST_UNPACKED_BYTES)));
    const { version } = v.parse(Version, json);
    if (version > FORMAT_VERSION) throw new Error(`it has format version ${version}, so update Zhuanming`);
    const { documents, heads, dictionary, keys } = v.parse(Index, json);
    return {
      dictionary,
      keys,
      documents,
      heads: heads.map(({ file, ...head }) => {
        const { labels, backbone } = readHead(fileOf(file), file);
        return { ...head, labels, backbone, bytes: fileOf(file) };
      }),
    };
  } catch (cause) {
    const reason = (cause as Error).message.replace(/\.$/, '');
    throw new Error(`${source} is not a usable Zhuanming backup: ${reason}. Nothing was changed.`, { cause });
  }
}

function filesIn(bytes: Uint8Array): (name: string) => Uint8Array {
  const files = unzip(bytes);
  return (name) => {
    if (!Object.hasOwn(files, name)) throw new Error(`it lacks ${name}`);
    return files[name];
  };
}

function fitsText({ text, entities, rejected, checked, breaks }: Annotation): boolean {
  const isInside = ({ start, end }: Stretch): boolean => start < end && end <= text.length;
  const isOrdered = (stretches: Stretch[]): boolean =>
    stretches.every((stretch, i) => isInside(stretch) && (!i || stretches[i - 1].end <= stretch.start));
  return [entities, checked, breaks].every(isOrdered) && rejected.every(isInside);
}
