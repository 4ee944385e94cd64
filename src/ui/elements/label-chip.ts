import { html, type TemplateResult } from 'lit';
import { labelHue } from '../../text/label-hue.ts';

export function labelChip(label: string): TemplateResult {
  return html`<b class="labelled chip" style="--hue: ${labelHue(label)}">${label}</b>`;
}
