// The key: what each pseudonym stands for. The page and the CLI share its file.
import * as v from 'valibot';
import { parsePseudonym } from './pseudonyms.ts';

/** From pseudonyms, such as `[人名1]`, to the exact text that they replace. */
export type Key = Readonly<Record<string, string>>;

const FORMAT = 'zhuanming-key';
const VERSION = 1;

const Pseudonym = v.pipe(
  v.string(),
  v.check(
    (text) => Boolean(parsePseudonym(text)),
    ({ input }) => `"${input}" is not a pseudonym such as [人名1]`,
  ),
);
export const KeySchema = v.record(Pseudonym, v.string());
const Header = v.object({ format: v.literal(FORMAT), version: v.number() });

export function writeKey(entries: Key): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, entries }, undefined, 2)}\n`;
}

export function readKey(text: string, source: string): Key {
  const json = parsed(text);
  if (!v.is(Header, json))
    throw new Error(`${source} is not a Zhuanming key, or is damaged. It is unchanged. Choose another file.`);
  if (json.version > VERSION)
    throw new Error(`${source} has format version ${json.version}. Update Zhuanming.`);
  const { success, output, issues } = v.safeParse(v.object({ entries: KeySchema }), json);
  if (!success)
    throw new Error(`${source} has a faulty entry: ${issues[0].message}. Correct it in a text editor.`);
  return output.entries;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ''));
  } catch {
    return undefined;
  }
}
