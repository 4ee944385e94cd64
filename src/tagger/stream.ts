import type { Document, Entity } from '../text/span.ts';
import { abortable } from './abortable.ts';
import type { Tagger, Texts } from './types.ts';

/** The most that is read ahead, in characters. It fills several of an engine's batches. */
const GROUP_SIZE = 32_768;
/** Stands for a text's own weight, so that empty ones fill a group too. */
const TEXT_OVERHEAD = 16;

export async function* tagStream(
  tagger: Pick<Tagger, 'tagAll'>,
  texts: Texts,
  signal?: AbortSignal,
): AsyncGenerator<Document<Entity>> {
  if (typeof texts === 'string') throw new TypeError('tagStream() takes many strings. For one, use tag().');
  for await (const group of arrivedGroups(texts, signal)) {
    for (const document of await tagger.tagAll(group, { signal })) {
      signal?.throwIfAborted();
      yield document;
    }
  }
}

/** The texts that are there without waiting: a quick source gives full batches, and a slow one prompt answers. */
async function* arrivedGroups(texts: Texts, signal?: AbortSignal): AsyncGenerator<string[]> {
  const source = checked(texts);
  try {
    for (let next = source.next(); !(await abortable(next, signal)).done;) {
      const paused = new Promise<void>((resolve) => setTimeout(resolve));
      const group: string[] = [];
      for (let size = 0; size < GROUP_SIZE;) {
        // A failure is thrown by the outer loop, after the texts before it have been answered.
        const arrived = await Promise.race([next, paused]).catch(() => undefined);
        if (!arrived || arrived.done) break;
        group.push(arrived.value);
        size += arrived.value.length + TEXT_OVERHEAD;
        (next = source.next()).catch(() => undefined);
      }
      yield group;
    }
  } finally {
    // Not awaited: the source may be waiting for a text that never comes.
    source.return().catch(() => undefined);
  }
}

async function* checked(texts: Texts): AsyncGenerator<string, void> {
  for await (const text of texts) {
    if (typeof text !== 'string') throw new TypeError('tagStream() takes strings. Decode bytes first.');
    yield text;
  }
}
