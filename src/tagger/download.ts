import { faultOf, type Pin } from './pin.ts';
import type { LoadOptions } from './types.ts';

export interface DownloadOptions extends LoadOptions, Pick<RequestInit, 'cache'> {
  /** Hears each part of a pinned file as it comes, before the whole is checked. It may take the part's buffer. */
  onPart?: (part: Uint8Array) => void;
}

export function download(url: string | URL, options: DownloadOptions = {}): Promise<Uint8Array> {
  return fetchBody(url, options, async (response) => new Uint8Array(await response.arrayBuffer()));
}

/** Progress counts against the pinned size, because a host that compresses states another, or none. */
export async function downloadPinned(url: string, pin: Pin, options: DownloadOptions): Promise<Uint8Array> {
  const total = pin.bytes;
  // One byte more shows a file that is too long.
  const bytes = await fetchBody(url, options, ({ body }) =>
    readUpTo(body, total + 1, (part, loaded) => {
      options.onPart?.(part);
      options.onProgress?.({ loaded: Math.min(loaded, total), total });
    }),
  );
  const fault = await faultOf(bytes, pin);
  if (fault) throw new Error(`${url} arrived ${fault}.`);
  return bytes;
}

async function fetchBody(
  url: string | URL,
  { signal, cache }: DownloadOptions,
  read: (response: Response) => Promise<Uint8Array>,
): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { signal, cache });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = await read(response).catch((cause: unknown) => {
      throw new Error('the connection was cut off', { cause });
    });
    if (isWebPage(bytes)) throw new Error('the server sent a web page instead');
    return bytes;
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error(`Could not download ${String(url)}: ${(cause as Error).message}.`, { cause });
  }
}

export async function readUpTo(
  stream: ReadableStream<Uint8Array> | null,
  limit: number,
  onPart?: (part: Uint8Array, loaded: number) => void,
): Promise<Uint8Array> {
  const bytes = new Uint8Array(limit);
  const reader = stream?.getReader();
  let loaded = 0;
  for (let part; loaded < limit && (part = (await reader?.read())?.value);) {
    const fitting = part.subarray(0, limit - loaded);
    bytes.set(fitting, loaded);
    loaded += fitting.length;
    onPart?.(fitting, loaded);
  }
  await reader?.cancel();
  return bytes.subarray(0, loaded);
}

/** By its first bytes: hosts give unknown extensions all sorts of types, text/html among them. */
function isWebPage(bytes: Uint8Array): boolean {
  return /^\s*<(!doctype|!--|[a-z]+[\s>])/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));
}
