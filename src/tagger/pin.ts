import { sha256 } from '../model/weights/sha256.ts';

/** What a file must be, known before it is fetched. */
export interface Pin {
  bytes: number;
  sha256: string;
}

/** How `bytes` differ from the pinned file, in words that follow its name. Undefined if they do not. */
export async function faultOf(bytes: Uint8Array, pin: Pin): Promise<string | undefined> {
  if (bytes.length !== pin.bytes)
    return `damaged or cut short: it has ${bytes.length} bytes, not ${pin.bytes}`;
  // A page on plain HTTP cannot hash. There, the checksums inside the files show damage.
  if (!crypto.subtle || (await sha256(bytes)) === pin.sha256) return undefined;
  return `damaged: its SHA-256 is not ${pin.sha256}`;
}

/** The name under which a site serves a weight file, which changes only with its contents. */
export function hashedName(file: string, pin: Pin): string {
  return file.replace('.safetensors', `.${pin.sha256.slice(0, 16)}$&`);
}

export function plainName(hashed: string): string {
  return hashed.replace(/\.[\da-f]{16}(?=\.safetensors)/, '');
}
