// A web page's bytes to its HTML. Job sites export resumes as pages, and name them .doc for Word to open.
import { decodeText } from './encoding.ts';
import type { Report } from './types.ts';

const HEAD_BYTES = 4096;
const HTML = /^\s*(?=<).*<(?:html|head|meta|body|table|div|p)[\s>]/is;
/** A page with its pictures in one file is laid out as a mail is (RFC 2557). */
const MHTML = /^\s*(?:[\w-]+:.*\n)?Content-Type:\s*(?:multipart\/|text\/html)/is;

/** Its ASCII alone, whatever the encoding. */
function headOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, HEAD_BYTES).filter((byte) => byte > 0 && byte < 0x80));
}

export function isWebPage(bytes: Uint8Array): boolean {
  return [HTML, MHTML].some((kind) => kind.test(headOf(bytes)));
}

export async function htmlOf(bytes: Uint8Array, report: Report): Promise<string> {
  if (!MHTML.test(headOf(bytes))) return decodeText(bytes, report);
  const { default: PostalMime } = await import('postal-mime');
  const { html } = await PostalMime.parse(bytes);
  // The library replaces bytes that do not fit the encoding declared.
  if (!html || html.includes('\ufffd'))
    throw new Error(
      'it is a web archive (MHTML) whose page is missing or damaged. Save it as .docx in Word or WPS',
    );
  return html;
}
