import { once } from 'node:events';
import { type Output, OUTPUTS } from '../formats/catalogue.ts';
import type { Entries } from '../formats/types.ts';
import { writeEntries } from '../formats/write.ts';

export function requirePrintable(format: Output): void {
  if (process.stdout.isTTY && (format === 'xlsx' || format === 'brat'))
    throw new Error(`--to ${format} is not text. Send it to a file: > out.${OUTPUTS[format]}`);
}

export function print(format: Output, entries: Entries): Promise<void> {
  return printPieces(writeEntries(format, entries, console.error));
}

export async function printPieces(pieces: AsyncIterable<string | Uint8Array>): Promise<void> {
  for await (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
}
