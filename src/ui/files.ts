// Files in and out of the page.
import { withoutExtension } from '../formats/catalogue.ts';
import { toJsonl } from '../formats/jsonl.ts';
import { readHead } from '../model/head.ts';
import { writeBackup } from '../store/backup.ts';
import type { HeadRecord } from '../store/records.ts';
import type { WorkDocument } from '../store/work-document.ts';
import type { Workspace } from '../store/workspace.ts';
import { goldOf } from '../train/annotation.ts';
import type { Messages } from './locale/en.ts';
import { BACKBONE_IDS, backboneNamed } from './models.ts';

const HEAD_EXTENSION = '.safetensors';
/** Far above a head of 200 labels, and below any backbone. */
const LARGEST_HEAD_BYTES = 16e6;

export function saveFile(name: string, contents: string | Uint8Array | Blob): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function exportChecked({ title, annotation }: WorkDocument): void {
  const lines = goldOf(annotation).map((sentence) => `${toJsonl(sentence)}\n`);
  saveFile(`${withoutExtension(title)}.jsonl`, lines.join(''));
}

export async function importHead(workspace: Workspace, file: File, messages: Messages): Promise<string> {
  if (file.size > LARGEST_HEAD_BYTES) throw new Error(`${file.name} is too large to be a Zhuanming head.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { labels, backbone } = readHead(bytes, file.name);
  if (backbone && !backboneNamed(backbone)) {
    const known = Object.values(BACKBONE_IDS).join('" and "');
    throw new Error(
      `${file.name} was trained on the backbone "${backbone}", and this page has "${known}". Train it again here.`,
    );
  }
  const name = file.name.replace(HEAD_EXTENSION, '');
  workspace.putHead({ name, created: Date.now(), labels, backbone, state: 'kept', bytes });
  return messages.library.addedText(file.name);
}

export function exportHead({ name, bytes }: HeadRecord): void {
  saveFile(name + HEAD_EXTENSION, bytes);
}

export function backUp(workspace: Workspace, { withKeys = false } = {}): void {
  saveFile(`zhuanming-${new Date().toISOString().slice(0, 10)}.zip`, writeBackup(workspace, { withKeys }));
}
