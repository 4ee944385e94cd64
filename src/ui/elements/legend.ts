import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { labelHue } from '../../text/label-hue.ts';
import { formatCount } from '../format.ts';
import { type EntityGroup, mentionsByLabel } from '../groups.ts';
import type { LabelNames } from '../labels.ts';
import { PageElement } from './page-element.ts';

/** The model's labels with their counts. Fires `filter` with the new set of hidden labels. */
@customElement('zm-legend')
export class Legend extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      :host {
        display: grid;
        gap: 0.5rem;
      }
      [role='group'] {
        display: flex;
        flex-wrap: wrap;
        gap: 0.35rem;
      }
      button {
        min-height: 1.75rem;
        padding-inline: 0.45rem;
        border-color: transparent;
        border-radius: 0.45rem;
        background: var(--label-fill);
        color: var(--label-text);
        font-size: 0.78rem;
      }
      button:enabled:hover {
        border-color: var(--label-stroke);
      }
      button[aria-pressed='false'] {
        border: 1px dashed var(--muted);
        background: none;
        color: var(--muted);
        text-decoration: line-through;
      }
      .code {
        font-size: 0.6875rem;
      }
      .count {
        font-variant-numeric: tabular-nums;
      }
    `,
  ];

  @property({ attribute: false }) labels: string[] = [];
  @property({ attribute: false }) groups: EntityGroup[] = [];
  @property({ attribute: false }) names!: LabelNames;
  @property({ attribute: false }) hiddenLabels: ReadonlySet<string> = new Set();

  protected override render(): TemplateResult {
    const counts = mentionsByLabel(this.groups);
    return html`
      <div class="heading">
        <h2 id="heading">${this.messages.types}</h2>
        <p class="hint">${this.messages.typesHint}</p>
      </div>
      <div role="group" aria-labelledby="heading">
        ${this.labels.map((label) => this.renderLabel(label, counts.get(label) ?? 0))}
      </div>
    `;
  }

  private renderLabel(label: string, count: number): TemplateResult {
    const name = this.names.full(label);
    return html`
      <button
        class="labelled"
        style="--hue: ${labelHue(label)}"
        aria-pressed=${!this.hiddenLabels.has(label)}
        @click=${() => this.toggle(label)}
      >
        ${name === label ? nothing : html`<b class="code">${label}</b>`} ${name}
        <b class="count">${formatCount(count)}</b>
      </button>
    `;
  }

  private toggle(label: string): void {
    const hidden = new Set(this.hiddenLabels);
    if (!hidden.delete(label)) hidden.add(label);
    this.emit('filter', hidden);
  }
}
