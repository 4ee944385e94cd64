import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { BUILT_IN_CHOICES, isBuiltIn, type ModelChoice } from '../models.ts';
import { WorkspaceElement } from './workspace-element.ts';

/** Fires `choose` with the choice. */
@customElement('zm-model-picker')
export class ModelPicker extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    css`
      :host {
        display: grid;
        gap: 0.5rem;
      }
      div {
        display: flex;
        flex-wrap: wrap;
        max-height: 9rem;
        overflow: auto;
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
      label.own {
        flex: 1 0 50%;
        overflow-wrap: anywhere;
      }
      label:not(.own) {
        flex-basis: 25%;
        white-space: nowrap;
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
    const { model, models, ownHead } = this.messages;
    const heads = [...this.workspace.heads].filter(
      ([key, { state }]) => state === 'kept' || key === this.choice,
    );
    return html`
      <h2 id="heading">${model}</h2>
      <div role="radiogroup" aria-labelledby="heading" aria-describedby="hint">
        ${BUILT_IN_CHOICES.map((choice) => this.renderChoice(choice, models[choice].name))}
        ${heads.sort(([, a], [, b]) => b.created - a.created).map(([key, { name }]) => this.renderChoice(key, name))}
      </div>
      <p id="hint" class="hint">${isBuiltIn(this.choice) ? models[this.choice].hint : ownHead}</p>
    `;
  }

  private renderChoice(choice: ModelChoice, name: string): TemplateResult {
    return html`
      <label class=${isBuiltIn(choice) ? '' : 'own'}>
        <input
          type="radio"
          name="model"
          .checked=${live(choice === this.choice)}
          @change=${() => this.emit('choose', choice)}
        />
        ${name}
      </label>
    `;
  }
}
