// Bytes to text.

/** jschardet's names for the encodings that Chinese text comes in. */
const CANDIDATES = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030', 'big5hkscs'];
const NOT_TEXT = 'it is not text in UTF-8, UTF-16, GB18030 or Big5, or it is damaged. Save it as UTF-8';

/** Decodes as the bytes arrive. The first piece that is not ASCII tells the encoding. */
export async function* decodePieces(
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const bytes of pieces) {
    if (!decoder && bytes.some((byte) => byte > 0x7f)) decoder = await decoderFor(bytes);
    yield strictly(() => (decoder ?? new TextDecoder()).decode(bytes, { stream: true }));
  }
  yield strictly(() => decoder?.decode() ?? '');
}

export async function decodeText(bytes: Uint8Array): Promise<string> {
  let text = '';
  for await (const piece of decodePieces([bytes])) text += piece;
  return text;
}

async function decoderFor(bytes: Uint8Array): Promise<TextDecoder> {
  // The detector is a megabyte, which UTF-8 need not wait for.
  const label = isUtf8(bytes) ? 'utf-8' : await detect(bytes);
  return strictly(() => new TextDecoder(label, { fatal: true }));
}

async function detect(bytes: Uint8Array): Promise<string> {
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(bytes, { includeEncodings: CANDIDATES, noMatchEncoding: 'utf-8' });
  // Its names as the Encoding Standard spells them. Its UTF-16 leaves the byte order to the BOM.
  return (encoding ?? '')
    .replace(/-sig$/i, '')
    .replace(/^big5.*/i, 'big5')
    .replace(/^utf-16$/i, bytes[0] === 0xfe ? 'utf-16be' : 'utf-16le')
    .replace(/-(?=[lb]e$)/i, '');
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
    return true;
  } catch {
    return false;
  }
}

function strictly<Result>(decode: () => Result): Result {
  try {
    return decode();
  } catch (cause) {
    throw new Error(NOT_TEXT, { cause });
  }
}
