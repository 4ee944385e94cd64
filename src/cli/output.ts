import { once } from 'node:events';
import { type Output, OUTPUTS } from '../formats/catalogue.ts';
import type { Entries } from '../formats/types.ts';
import { writeEntries } from '../formats/write.ts';

export function requirePrintable(format: Output): void {
  if (process.stdout.isTTY && (format === 'xlsx' || format === 'brat'))
    throw new Error(`--to ${format} is not text. Send it to a file: > out.${OUTPUTS[format]}`);
}

export async function print(format: Output, entries: Entries): Promise<void> {
  for await (const piece of writeEntries(format, entries, console.error))
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
}
