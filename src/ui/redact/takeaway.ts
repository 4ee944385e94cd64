import { html, type TemplateResult } from 'lit';
import '../elements/copy-button.ts';
import { saveFile } from '../files.ts';
import type { Messages } from '../locale/en.ts';

/** The buttons that copy and save a text. They do nothing while it is empty. */
export function takeaway(text: string, fileName: string, { redact: words }: Messages): TemplateResult {
  return html`
    <div class="row">
      <button ?disabled=${!text} @click=${() => saveFile(fileName, text)}>${words.save}</button>
      <zm-copy-button .label=${words.copy} .source=${text || undefined}></zm-copy-button>
    </div>
  `;
}
