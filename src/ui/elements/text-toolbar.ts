import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { EXAMPLES } from '../examples.ts';
import { PageElement } from './page-element.ts';

/** The ways to replace the whole text. Fires `example` with the example, `restore` and `clear`. */
@customElement('zm-text-toolbar')
export class TextToolbar extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      :host,
      div {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.4rem;
      }
      :host {
        justify-content: end;
      }
      .examples {
        margin-right: auto;
      }
      #examples {
        margin-right: 0.3rem;
        color: var(--muted);
      }
      .plain {
        border-color: transparent;
        color: var(--muted);
      }
      .restore {
        color: var(--accent);
        font-weight: 600;
      }
      @container (max-width: 35rem) {
        :host {
          font-size: 0.8125rem;
        }
        :host,
        div {
          gap: 0.25rem;
        }
        button {
          padding-inline: 0.55rem;
        }
        #examples {
          display: none;
        }
      }
    `,
  ];

  @property({ type: Boolean }) hasDraft = false;

  protected override render(): TemplateResult {
    const { examples, exampleNames, backToMyText, clear } = this.messages;
    const restore = html`<button class="plain restore" @click=${() => this.emit('restore')}>
      ${backToMyText}
    </button>`;
    return html`
      <div class="examples" role="group" aria-labelledby="examples">
        <span id="examples">${examples}</span>
        ${EXAMPLES.map(
          (example) =>
            html`<button @click=${() => this.emit('example', example)}>
              ${exampleNames[example.name]}
            </button>`,
        )}
      </div>
      ${this.hasDraft ? restore : nothing}
      <button class="plain" @click=${() => this.emit('clear')}>${clear}</button>
    `;
  }
}
