// Zip and gzip, within the limits.
import { unzipSync } from 'fflate';
import { MOST_UNPACKED_BYTES, requireSize } from './limits.ts';

export async function gunzip(bytes: Uint8Array, mostBytes?: number): Promise<Uint8Array> {
  const stream = new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip'));
  const reader = stream.getReader();
  const parts: BlobPart[] = [];
  for (let part, size = 0; (part = (await reader.read()).value); parts.push(part))
    requireSize((size += part.length), mostBytes);
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** fflate unpacks no more than an entry declares, so the declared sizes bound the memory. */
export function unzip(bytes: Uint8Array, isWanted?: (name: string) => boolean): Record<string, Uint8Array> {
  // In the first entry's header, this flag means encryption.
  if (bytes[0] === 0x50 && bytes[2] === 3 && bytes[6] & 1)
    throw new Error('it has a password. Unpack it first');
  let unpacked = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (isWanted && !isWanted(name)) return false;
      if ((unpacked += originalSize) <= MOST_UNPACKED_BYTES) return true;
      throw new Error(`it unpacks to over ${MOST_UNPACKED_BYTES / 1e6} MB`);
    },
  });
}

/** The XML parts of a docx or an xlsx. */
export function officeParts(bytes: Uint8Array, kind: string): Record<string, Uint8Array> {
  // Office wraps an encrypted file in the container of its old formats.
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf)
    throw new Error(`it has a password, or is of an older format. Save a copy as .${kind} with no password`);
  if (bytes[0] !== 0x50) throw new Error(`it is not a real .${kind} file. Open it and save it as one`);
  return unzip(bytes, (name) => /\.(xml|rels)$/.test(name));
}
