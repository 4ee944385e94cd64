import { css, html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { toJsonl } from '../../formats/jsonl.ts';
import type { Document, Entity } from '../../text/span.ts';
import type { Messages } from '../locale/en.ts';
import { PageElement } from './page-element.ts';

const OUTCOME_SHOWN_MS = 2000;

@customElement('zm-copy-button')
export class CopyButton extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      button {
        min-width: 8.25rem;
        font-weight: 500;
      }
      /* The delay keeps it from blinking at each keystroke. */
      button:disabled {
        transition: opacity 0.15s 0.6s;
      }
    `,
  ];

  /** Nothing until the present text is wholly tagged, so that a copy is never stale or partial. */
  @property({ attribute: false }) source?: { document: Document<Entity> } | string;
  @property() label?: string;

  @state() private outcome: keyof Messages['copy'] = 'idle';
  private timer?: ReturnType<typeof setTimeout>;

  protected override render(): TemplateResult {
    return html`
      <button aria-live="polite" ?disabled=${!this.source} @click=${() => this.copy()}>
        ${(this.outcome === 'idle' && this.label) || this.messages.copy[this.outcome]}
      </button>
    `;
  }

  private async copy(): Promise<void> {
    if (!this.source) return;
    const text = typeof this.source === 'string' ? this.source : toJsonl(this.source.document);
    try {
      await navigator.clipboard.writeText(text);
      this.outcome = 'copied';
    } catch {
      this.outcome = 'refused';
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.outcome = 'idle'), OUTCOME_SHOWN_MS);
  }
}
