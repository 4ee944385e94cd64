import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { EngineInfo } from '../../model/ops.ts';
import { type BackboneName, DEFAULT_BACKBONE } from '../../tagger/catalogue.ts';
import { formatDuration } from '../format.ts';
import { PageElement } from './page-element.ts';

const ENGINE_NAMES: Record<EngineInfo['name'], string> = {
  webgpu: 'WebGPU',
  wasm: 'WebAssembly',
};

/** What runs the model, and how long the last run took. */
@customElement('zm-status')
export class Status extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      p {
        font-variant-numeric: tabular-nums;
      }
      p::before {
        content: '';
        display: inline-block;
        width: 0.45rem;
        height: 0.45rem;
        margin-right: 0.45rem;
        border-radius: 50%;
        background: oklch(var(--label-line) 150);
      }
    `,
  ];

  @property({ attribute: false }) engine?: EngineInfo;
  @property({ attribute: false }) backbone?: BackboneName;
  @property({ attribute: false }) milliseconds?: number;

  protected override render(): TemplateResult | typeof nothing {
    if (!this.engine) return nothing;
    const { name, adapter, threads } = this.engine;
    const parts = [
      this.backbone !== DEFAULT_BACKBONE && this.backbone,
      ENGINE_NAMES[name],
      adapter,
      threads && this.messages.threads(threads),
      this.milliseconds && formatDuration(this.milliseconds),
    ];
    return html`<p class="hint">${parts.filter(Boolean).join(' · ')}</p>`;
  }
}
