import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { MODEL_CHOICES, type ModelChoice } from '../models.ts';
import { PageElement } from './page-element.ts';

/** Fires `choose` with the choice. */
@customElement('zm-model-picker')
export class ModelPicker extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      :host {
        display: grid;
        gap: 0.5rem;
      }
      div {
        display: flex;
        padding: 3px;
        border-radius: 0.7rem;
        background: var(--well);
      }
      label {
        position: relative;
        flex: 1;
        padding: 0.4rem 0.25rem;
        border-radius: 0.55rem;
        color: var(--muted);
        text-align: center;
      }
      label:has(:checked) {
        outline: 1px solid transparent; /* Shows where colours are forced. */
        background: var(--raised);
        box-shadow: 0 1px 3px #0003;
        color: var(--ink);
        font-weight: 600;
      }
      input {
        position: absolute;
        inset: 0;
        width: 100%;
        height: 100%;
        margin: 0;
        border-radius: inherit;
        appearance: none;
        cursor: pointer;
      }
    `,
  ];

  @property() choice: ModelChoice = 'general';

  protected override render(): TemplateResult {
    const { model, models } = this.messages;
    return html`
      <h2 id="heading">${model}</h2>
      <div role="radiogroup" aria-labelledby="heading" aria-describedby="hint">
        ${MODEL_CHOICES.map(
          (choice) => html`
            <label>
              <input
                type="radio"
                name="model"
                .checked=${live(choice === this.choice)}
                @change=${() => this.emit('choose', choice)}
              />
              ${models[choice].name}
            </label>
          `,
        )}
      </div>
      <p id="hint" class="hint">${models[this.choice].hint}</p>
    `;
  }
}
