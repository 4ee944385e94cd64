// Large and awkward inputs, cut from a text with a million Han characters or more.
import { strToU8, zipSync } from 'fflate';

export interface Inputs {
  unpunctuated(length: number): string;
  /** Of eight characters. */
  lines(count: number): string;
  /** Lines of some 60 characters, with digits. */
  english(count: number): string;
  /** A dictionary file. One term in nine is in the text. */
  terms(count: number): string;
  /** JSONL, with two entities in each record. */
  labelled(count: number, labels: number): string;
  /** Of 100 characters. */
  docxFiles(count: number): Uint8Array[];
}

export function times<Item>(count: number, make: (i: number) => Item): Item[] {
  return Array.from({ length: count }, (_, i) => make(i));
}

function docx(text: string): Uint8Array {
  const body = text.replace(/[<&]/g, '').replace(/.+/g, '<w:p><w:r><w:t>$&</w:t></w:r></w:p>');
  const namespace = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
  return zipSync({
    'word/document.xml': strToU8(`<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`),
  });
}

export function inputsFrom(text: string): Inputs {
  const han = text.replace(/\P{sc=Han}/gu, '');
  const piece = (i: number, length: number): string => han.slice(i * length, (i + 1) * length);
  const joined = (count: number, line: (i: number) => string): string => times(count, line).join('\n');
  return {
    unpunctuated: (length) => piece(0, length),
    lines: (count) => joined(count, (i) => piece(i, 8)),
    english: (count) =>
      joined(count, (i) => `Order ${i * 7919} left Berlin on 2026-03-${i % 28}, said Alice Brown.`),
    terms: (count) =>
      joined(count, (i) => `${han.slice(7 * i, 7 * i + 3 + (i % 4))}${i % 9 ? '〇' : ''}\tTERM`),
    labelled: (count, labels) =>
      joined(count, (i) =>
        JSON.stringify({
          text: piece(i, 30),
          entities: [0, 10].map((start) => ({ start, end: start + 3, label: `L${(i + start) % labels}` })),
        }),
      ),
    docxFiles: (count) => times(count, (i) => docx(text.slice(100 * i, 100 * i + 100))),
  };
}
