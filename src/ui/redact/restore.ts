import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Key } from '../../extract/redact/key.ts';
import { restored } from '../../extract/redact/replace.ts';
import { PageElement } from '../elements/page-element.ts';
import './pane.ts';
import { paneCardStyles } from './styles.ts';
import { takeaway } from './takeaway.ts';

const MOST_UNKNOWN_SHOWN = 50;

/** Puts the details back into a reply. */
@customElement('zm-restore')
export class Restore extends PageElement {
  static override styles = [
    PageElement.styles,
    paneCardStyles,
    css`
      :host {
        display: grid;
      }
      zm-pane[readonly] {
        border-top: 0;
        background: var(--well);
      }
    `,
  ];

  @property({ attribute: false }) key: Key = {};

  @state() private reply = '';
  private result = restored('', {});

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.size) this.result = restored(this.reply, this.key);
  }

  protected override render(): TemplateResult {
    const words = this.messages.redact;
    const { text, count, unknown } = this.result;
    const listed =
      unknown.slice(0, MOST_UNKNOWN_SHOWN).join(' ') + (unknown.length > MOST_UNKNOWN_SHOWN ? ' …' : '');
    return html`
      <section class="card">
        <div class="bar row">
          <h2><span class="step">4</span>${words.restore}</h2>
        </div>
        <zm-pane
          .label=${words.reply}
          .hint=${words.replyHint}
          .text=${this.reply}
          @edit=${({ detail }: CustomEvent<string>) => (this.reply = detail)}
        ></zm-pane>
        <zm-pane readonly .label=${words.restored} .hint=${words.restoredHint} .text=${text}></zm-pane>
        <div class="bar row">
          <p class="failure hint" role="status">
            ${text ? words.putBack(count) : nothing}
            ${listed ? html`<b>${words.unknown} ${listed}</b>` : nothing}
          </p>
          ${takeaway(text, 'restored.txt', this.messages)}
        </div>
      </section>
    `;
  }
}
