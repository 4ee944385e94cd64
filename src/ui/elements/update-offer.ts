import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { bannerStyles } from './banner.styles.ts';
import { PageElement } from './page-element.ts';

/** Fires `accept`. */
@customElement('zm-update-offer')
export class UpdateOffer extends PageElement {
  static override styles = [PageElement.styles, bannerStyles];

  @state() private dismissed = false;

  protected override render(): TemplateResult | typeof nothing {
    if (this.dismissed) return nothing;
    const { updateReady, update, later } = this.messages.offline;
    return html`
      <div class="banner" role="status">
        <p>${updateReady}</p>
        <p class="row">
          <button @click=${() => (this.dismissed = true)}>${later}</button>
          <button class="primary" @click=${() => this.emit('accept')}>${update}</button>
        </p>
      </div>
    `;
  }
}
