// Many files to their records, for the page and the CLI. One that is bad or hangs is named, and the rest go on.
import { inputOf, withoutExtension } from '../formats/catalogue.ts';
import { requireSize } from '../formats/limits.ts';
import { failureIn } from '../formats/problems.ts';
import type { Contents, ReadOptions, Source } from '../formats/types.ts';
import { abortable } from '../tagger/abortable.ts';

const PATIENCE_MS = 60_000;
/** A large file gets two more seconds for each megabyte. */
const BYTES_A_MS = 500;
/** What systems and tools leave in folders. */
const LITTER = /(^|[/\\])(\.[^./\\][^/\\]*|~\$[^/\\]*|Thumbs\.db|desktop\.ini|[^/\\]*\.conf)$|__MACOSX/;
const HIDDEN = /[/\\]\.[^./\\]/;

export interface InputFile {
  name: string;
  size: number;
  /** It was found in a folder or a zip, so it is read only if its extension is known. */
  found?: boolean;
  bytes(): Promise<Uint8Array>;
}

/** Parses on another thread. After `end`, the next call starts a new one. */
export interface Reader {
  read(source: Source, options: ReadOptions): Promise<Contents>;
  unpack(source: Source): Promise<Source[]>;
  end(): void;
}

export type Outcome = { file: InputFile } & (
  { contents: Contents } | { failure: string } | { skipped: true }
);

export interface ReadFilesOptions extends ReadOptions {
  signal?: AbortSignal;
  onProgress?: (name: string, fraction: number) => void;
}

export async function* readFiles(
  given: InputFile[],
  reader: Reader,
  { signal, onProgress, ...options }: ReadFilesOptions = {},
): AsyncGenerator<Outcome> {
  async function patiently<Result>({ name, size }: InputFile, work: Promise<Result>): Promise<Result> {
    const overdue = new AbortController();
    const timer = setTimeout(
      () => {
        overdue.abort(failureIn(name, new Error('it took too long, and may be damaged. Save it again')));
        reader.end();
      },
      PATIENCE_MS + size / BYTES_A_MS,
    );
    return abortable(work, signal, overdue.signal).finally(() => clearTimeout(timer));
  }

  /** `all` take up `share` of the progress, after `done`. */
  async function* readEach(
    all: InputFile[],
    done: number,
    share: number,
    inZip = false,
  ): AsyncGenerator<Outcome> {
    const pairs = pairUp(all.filter(({ name, found }) => !found || !LITTER.test(name)));
    for (const [i, [file, annotations]] of pairs.entries()) {
      const [input, fraction] = [inputOf(file.name), done + (share * i) / pairs.length];
      onProgress?.(file.name, fraction);
      if (file.found && !input) {
        yield { file, skipped: true };
        continue;
      }
      try {
        const source = await sourceOf(file, annotations);
        if (input === 'zip' && !inZip) {
          const members = await patiently(file, reader.unpack(source));
          // The zip itself may lie in a hidden folder.
          const shown = members.filter(({ name }) => !HIDDEN.test(name.slice(file.name.length)));
          yield* readEach(shown.map(memberOf), fraction, share / pairs.length, true);
        } else yield { file, contents: await patiently(file, reader.read(source, options)) };
      } catch (error) {
        signal?.throwIfAborted();
        const { message } = error as Error;
        yield { file, failure: message.includes(file.name) ? message : failureIn(file.name, error).message };
      }
    }
  }

  try {
    yield* readEach(given, 0, 1);
  } finally {
    reader.end();
  }
}

/** Gives each brat text its `.ann`. */
function pairUp(files: InputFile[]): [file: InputFile, annotations?: InputFile][] {
  const annotations = new Map(
    files.filter(({ name }) => inputOf(name) === 'brat').map((file) => [withoutExtension(file.name), file]),
  );
  const pairs = files.map((file): [InputFile, InputFile?] => [
    file,
    /\.txt$/i.test(file.name) ? annotations.get(withoutExtension(file.name)) : undefined,
  ]);
  const taken = new Set(pairs.map(([, annotations]) => annotations));
  return pairs.filter(([file]) => !taken.has(file));
}

export async function sourceOf(file: InputFile, annotations?: InputFile): Promise<Source> {
  try {
    requireSize(file.size + (annotations?.size ?? 0));
    return { name: file.name, bytes: await file.bytes(), annotations: await annotations?.bytes() };
  } catch (cause) {
    throw failureIn(file.name, cause);
  }
}

function memberOf({ name, bytes }: Source): InputFile {
  return { name, size: bytes.length, found: true, bytes: () => Promise.resolve(bytes) };
}
