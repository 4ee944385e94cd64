import { getDocument, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
// With this loaded, pdf.js parses on the calling thread, which is already one that can be ended.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import { isLevel, joinLines, type Line } from './pdf-layout.ts';
import { rowsOf } from './pdf-rows.ts';
import type { ReadOptions, Report } from './types.ts';

/** Fonts share glyphs between radicals and characters, so PDFs often give the radical. NFKC maps only Kangxi's. */
const RADICALS = /[\u2e80-\u2fdf]/g;
const SIMPLIFIED_RADICALS = new Map(
  '⺠民 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻬齐 ⻮齿 ⻰龙 ⻳龟'
    .split(' ')
    .map(([radical, character]) => [radical, character]),
);
/** In characters. A wider gap is no blank between words. */
const CELL_GAP = 0.7;
const ICON = /^[\p{S}\p{Co}\s]+$/u;

export async function textOfPdf(
  bytes: Uint8Array,
  report: Report,
  { keepRows }: ReadOptions = {},
): Promise<string> {
  class BinaryDataFactory {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      // pdf.js also asks for fonts, which only drawing needs.
      if (kind !== 'cMapUrl') throw new Error(`${filename} is not included.`);
      const map = (await import('./pdf-cmaps.ts')).cmapNamed(filename);
      if (map) return map;
      report({
        fault: `A font needs ${filename}, which is not for Chinese`,
        outcome: 'Its text is left out',
      });
      throw new Error(`${filename} is not included.`);
    }
  }
  const task = getDocument({
    data: new Uint8Array(bytes),
    BinaryDataFactory,
    useWorkerFetch: false,
    disableFontFace: true,
    verbosity: 0,
  });
  try {
    const pdf = await task.promise;
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      pages.push(keepRows ? rowsOf(await linesOf(page, CELL_GAP)) : await linesOf(page));
      if (!pages[number - 1].length)
        report({
          place: `page ${number}`,
          fault: 'It has no text',
          outcome: 'If it is a scan, run OCR on it',
        });
    }
    if (!pages.some(({ length }) => length))
      throw new Error('it has no text layer, as a scan has none. Run OCR on it first');
    return joinLines(pages).replace(
      RADICALS,
      (radical) => SIMPLIFIED_RADICALS.get(radical) ?? radical.normalize('NFKC'),
    );
  } catch (cause) {
    if ((cause as Error).name !== 'PasswordException') throw cause;
    throw new Error('it has a password. Save a copy with none', { cause });
  } finally {
    await task.destroy();
  }
}

/** A gap wider than `widestGap`, in characters, ends a line. */
async function linesOf(page: PDFPageProxy, widestGap = Infinity): Promise<Line[]> {
  const lines: Omit<Line, 'room'>[] = [];
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item) || !item.str) continue;
    const [left, height] = (item.transform as number[]).slice(4);
    const [line, right] = [lines.at(-1), left + item.width];
    // An icon from another font may be drawn in the middle of the words that it stands before.
    if (line && left < line.left && widestGap < Infinity && isLevel(line, { height }) && ICON.test(item.str))
      continue;
    if (line && isLevel(line, { height }) && Math.abs(left - line.right) <= widestGap * line.size) {
      line.text += item.str;
      if (item.str.trim()) line.right = Math.max(line.right, right);
    } else if (item.str.trim()) lines.push({ text: item.str, left, right, height, size: item.height });
  }
  page.cleanup();
  return lines.map((line) => ({ ...line, text: line.text.trim(), room: page.view[2] - line.right }));
}
