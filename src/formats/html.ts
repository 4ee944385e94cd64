import { Parser } from 'htmlparser2';
import { labelHue } from '../text/label-hue.ts';
import { escapeMarkup } from './markup.ts';
import { TableRows } from './table-rows.ts';
import type { ReadOptions, Writer } from './types.ts';

const UNSEEN = /^(script|style|template|rt|rp)$/;
const BLOCK =
  /^(address|article|aside|blockquote|br|button|caption|d[dlt]|div|figcaption|footer|h[1-6r]|header|li|main|nav|option|p|pre|section|summary|t[dhr]|title)$/;

/** The text that a browser would show, with a line for each block. */
export function textOfHtml(html: string, { keepRows }: ReadOptions = {}): string {
  const lines: string[] = [];
  const rows = keepRows ? new TableRows(lines) : undefined;
  let [line, unseen, preformatted] = ['', 0, 0];
  const endLine = (): void => {
    const text = preformatted ? line : collapse(line);
    if (text) lines.push(text);
    line = '';
  };
  const cross = (name: string, step: number): void => {
    if (BLOCK.test(name)) endLine();
    if (UNSEEN.test(name)) unseen += step;
    if (name === 'pre') preformatted += step;
    if (name === 'tr' && step > 0) rows?.openRow();
    if (name === 'tr' && step < 0) rows?.closeRow();
    if (/^t[dh]$/.test(name) && step > 0) rows?.openCell();
  };
  let afterSpan = false;
  new Parser({
    onopentag(name, { style, lang }) {
      // Bare spans that touch are cells, set apart by a style sheet. Word's, which may cut a name, have attributes.
      if (rows && afterSpan && name === 'span' && !style && !lang) line += ' ';
      cross(name, 1);
    },
    onclosetag(name) {
      afterSpan = name === 'span';
      cross(name, -1);
    },
    ontext(text) {
      afterSpan = false;
      if (!unseen) line += text;
    },
  }).end(html);
  endLine();
  return lines.join('\n');
}

/** A line break in the source is no space between Han characters, where it may lie inside a name. */
function collapse(text: string): string {
  return text
    .replace(/[ \t\r\n]+/g, (blank) => (/[\r\n]/.test(blank) ? '\n' : ' '))
    .replace(/(?<=\p{sc=Han})\n(?=\p{sc=Han})/gu, '')
    .replaceAll('\n', ' ')
    .trim();
}

const HEAD = `<!doctype html>
<html lang="zh">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Zhuanming</title>
<style>
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/2 system-ui, sans-serif }
h2 { font-size: 1rem }
pre { font: inherit; white-space: pre-wrap; overflow-wrap: anywhere }
mark { padding: 0.15em 0.25em; border-radius: 0.3em; background: oklch(0.92 0.06 var(--hue)) }
mark::after { content: attr(data-label); margin-left: 0.4em; font-size: 0.6em; font-weight: 700 }
</style>
`;

/** One page that needs nothing else. */
export const writeHtml: Writer = async function* (entries) {
  yield HEAD;
  let heading: string | undefined;
  for await (const { file, text, entities } of entries) {
    if (file && file !== heading) yield `<h2>${escapeMarkup((heading = file))}</h2>\n`;
    let [html, position] = ['', 0];
    for (const { start, end, label } of entities) {
      html += escapeMarkup(text.slice(position, start));
      html += `<mark data-label="${escapeMarkup(label)}" style="--hue:${labelHue(label)}">${escapeMarkup(text.slice(start, end))}</mark>`;
      position = end;
    }
    yield `<pre>${html}${escapeMarkup(text.slice(position))}</pre>\n`;
  }
};
