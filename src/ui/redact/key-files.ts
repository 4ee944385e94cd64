// Keys in and out of the page, as the files that the CLI uses.
import { readKey, writeKey } from '../../extract/redact/key.ts';
import { withoutExtension } from '../../formats/catalogue.ts';
import type { KeyRecord } from '../../store/records.ts';
import type { Workspace } from '../../store/workspace.ts';
import { sourceOf } from '../../worker/read-files.ts';
import { saveFile } from '../files.ts';
import { inputFile } from '../transfer/picked.ts';

export function exportKey({ name, entries }: KeyRecord): void {
  saveFile(`${name}.json`, writeKey(entries));
}

/** Resolves to the key's id. */
export async function importKey(workspace: Workspace, file: File): Promise<string> {
  const { bytes } = await sourceOf(inputFile(file));
  const entries = readKey(new TextDecoder().decode(bytes), file.name);
  return workspace.redactionKeys.add({ name: withoutExtension(file.name), created: Date.now(), entries });
}
