import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { WorkDocument } from '../../store/work-document.ts';
import { EXAMPLES } from '../examples.ts';
import { openFiles } from '../transfer/requests.ts';
import { fileButton } from './file-button.ts';
import { WorkspaceElement } from './workspace-element.ts';

/** The ways to another text. Fires `open` with a document, `example` with an example, and `new`. */
@customElement('zm-text-toolbar')
export class TextToolbar extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    css`
      :host,
      div {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.4rem;
      }
      :host {
        justify-content: space-between;
      }
      #examples {
        margin-right: 0.3rem;
        color: var(--muted);
      }
      select {
        width: 10rem;
        border-radius: 1rem;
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

  @property({ attribute: false }) current?: WorkDocument;

  protected override render(): TemplateResult {
    const { examples, exampleNames, newDocument, files } = this.messages;
    return html`
      <div role="group" aria-labelledby="examples">
        <span id="examples">${examples}</span>
        ${EXAMPLES.map(
          (example) =>
            html`<button @click=${() => this.emit('example', example)}>
              ${exampleNames[example.name]}
            </button>`,
        )}
      </div>
      <div>
        ${this.renderDocuments()} <button @click=${() => this.emit('new')}>${newDocument}</button>
        ${fileButton(files.open, '', openFiles)}
      </div>
    `;
  }

  private renderDocuments(): TemplateResult | typeof nothing {
    const { recent } = this.workspace;
    if (!recent.length) return nothing;
    const { myDocuments } = this.messages;
    const open = ({ target }: Event): void =>
      this.emit('open', recent[(target as HTMLSelectElement).selectedIndex - 1]);
    return html`
      <select aria-label=${myDocuments} @change=${open}>
        <option disabled .selected=${live(!recent.some((document) => document === this.current))}>
          ${myDocuments}
        </option>
        ${recent.map((document) => html`<option .selected=${live(document === this.current)}>${document.title}</option>`)}
      </select>
    `;
  }
}
