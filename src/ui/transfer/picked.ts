import type { InputFile } from '../../worker/read-files.ts';
import type { Picked } from './requests.ts';

export function inputFile(file: File, path = file.webkitRelativePath || file.name): InputFile {
  return {
    name: path,
    size: file.size,
    found: path.includes('/'),
    bytes: async () => new Uint8Array(await file.arrayBuffer()),
  };
}

/** The files that were chosen or dropped, with those inside folders. */
export async function inputFiles(picked: Picked[]): Promise<InputFile[]> {
  const files = (await Promise.all(picked.map(filesOf))).flat();
  return files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

async function filesOf(picked: Picked): Promise<InputFile[]> {
  if (picked instanceof File) return [inputFile(picked)];
  if (picked.isFile) {
    const file = await new Promise<File>((...settle) => (picked as FileSystemFileEntry).file(...settle));
    return [inputFile(file, picked.fullPath.slice(1))];
  }
  const reader = (picked as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  // Each call gives at most a hundred.
  for (let count = -1; count < entries.length;) {
    count = entries.length;
    entries.push(...(await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))));
  }
  return inputFiles(entries.filter(({ name }) => !name.startsWith('.')));
}
