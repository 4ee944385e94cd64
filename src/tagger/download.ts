import type { LoadOptions } from './local-tagger.ts';

/** Fetches a whole file. `expectedBytes` is for servers that do not say. */
export async function download(
  url: string | URL,
  { onProgress, signal }: LoadOptions = {},
  expectedBytes = 0,
): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    if (response.headers.get('content-type')?.startsWith('text/html'))
      throw new Error('the server sent a web page instead');
    const total = expectedBytes || Number(response.headers.get('content-length'));
    let bytes = new Uint8Array(total);
    let loaded = 0;
    const reader = response.body.getReader();
    for (let part; (part = (await reader.read()).value);) {
      // A compressed response grows past its stated length.
      if (loaded + part.length > bytes.length) {
        const larger = new Uint8Array(2 * (loaded + part.length));
        larger.set(bytes);
        bytes = larger;
      }
      bytes.set(part, loaded);
      loaded += part.length;
      onProgress?.({ loaded, total: Math.max(total, loaded) });
    }
    return bytes.subarray(0, loaded);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error(`Could not download ${String(url)}: ${(cause as Error).message}.`, { cause });
  }
}
