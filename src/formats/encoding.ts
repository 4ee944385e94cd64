// Bytes to text.
import type { Report } from './types.ts';

/** jschardet's names for the encodings that Chinese text comes in. */
const CANDIDATES = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030', 'big5hkscs'];
const NOT_TEXT = 'it is not text in UTF-8, UTF-16, GB18030 or Big5, or it is damaged. Save it as UTF-8';
/** The detector scores no more than this. */
const SAMPLE_BYTES = 16_384;
/** From fewer, the detector may well be wrong. */
const FEW_BYTES = 40;

const isHigh = (byte: number): boolean => byte > 0x7f;
const endsLine = (byte: number): boolean => byte === 0x0a || byte === 0x0d;

/** Decodes as the bytes arrive. The first line that is not ASCII tells the encoding, and is held back until it ends. */
export async function* decodePieces(
  pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let held: Uint8Array = new Uint8Array();
  for await (const piece of pieces) {
    let bytes = piece;
    if (!decoder) {
      if (held.length) bytes = Uint8Array.from([...held, ...piece]);
      held = fromFirstHigh(bytes);
      if (held.some(endsLine) || held.length >= SAMPLE_BYTES) decoder = await decoderFor(bytes);
      else bytes = bytes.subarray(0, bytes.length - held.length);
    }
    yield decode(decoder ?? new TextDecoder(), bytes, true);
  }
  yield decoder ? decode(decoder) : await decodeText(held);
}

export async function decodeText(bytes: Uint8Array, report?: Report): Promise<string> {
  const decoder = await decoderFor(bytes);
  if (!decoder.encoding.startsWith('utf') && fromFirstHigh(bytes).length < FEW_BYTES)
    report?.({
      fault: 'It is too short for its encoding to be certain',
      outcome: `It is read as ${decoder.encoding.toUpperCase()}. If that is wrong, save it as UTF-8`,
    });
  return decode(decoder, bytes);
}

function decode(decoder: TextDecoder, bytes?: Uint8Array, stream = false): string {
  const text = strictly(() => decoder.decode(bytes, { stream }));
  // UTF-16 with no BOM can pass for ASCII, but for these.
  if (text.includes('\0')) throw new Error(NOT_TEXT);
  return text;
}

function fromFirstHigh(bytes: Uint8Array): Uint8Array {
  const first = bytes.findIndex(isHigh);
  return bytes.subarray(first < 0 ? bytes.length : first);
}

async function decoderFor(bytes: Uint8Array): Promise<TextDecoder> {
  // ASCII tells the detector nothing. An even start keeps UTF-16's pairs whole.
  const asciiLength = bytes.length - fromFirstHigh(bytes).length;
  const telling = bytes.subarray(asciiLength - (asciiLength % 2));
  // The detector is a megabyte, which UTF-8 need not wait for.
  const label = isUtf8(telling) ? 'utf-8' : await detect(telling);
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
