import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Chosen } from '../../extract/redact/choices.ts';
import type { Key } from '../../extract/redact/key.ts';
import { masked, pseudonymised } from '../../extract/redact/replace.ts';
import { includesKey } from '../../store/key-ring.ts';
import type { KeyRecord } from '../../store/records.ts';
import { WorkspaceElement } from '../elements/workspace-element.ts';
import { exportKey } from './key-files.ts';
import './pane.ts';
import { paneCardStyles } from './styles.ts';
import { takeaway } from './takeaway.ts';

const STYLES = ['pseudonyms', 'masks'] as const;

interface Output {
  text: string;
  /** What restores it. Masks have none. */
  key?: Key;
}

/**
 * Makes the redacted text on request, and shows it only while it is up to date and its key is safe.
 * Fires `extend` with the key that it has made, just before that is stored.
 */
@customElement('zm-release')
export class Release extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    paneCardStyles,
    css`
      :host {
        display: grid;
      }
      zm-pane {
        min-height: 14rem;
        background: var(--well);
      }
      label {
        margin-right: 0.4rem;
      }
    `,
  ];

  @property() text = '';
  /** Nothing until all of `text` has been read. */
  @property({ attribute: false }) details?: Chosen;
  @property() keyId = '';

  @state() private form: (typeof STYLES)[number] = 'pseudonyms';
  @state() private output?: Output;
  @state() private downloaded: Key = {};
  private making?: object;

  protected override willUpdate(changed: PropertyValues): void {
    if (['text', 'details', 'keyId', 'form'].some((input) => changed.has(input)))
      this.output = this.making = undefined;
    // The key may have been deleted, here or in another tab.
    if (this.output?.key && !includesKey(this.record?.entries ?? {}, this.output.key))
      this.output = undefined;
  }

  protected override render(): TemplateResult {
    const { output, messages, record } = this;
    const words = messages.redact;
    const isKeyAtRisk =
      output?.key &&
      !this.workspace.redactionKeys.isStored(this.keyId) &&
      !includesKey(this.downloaded, output.key);
    const text = output && !isKeyAtRisk ? output.text : '';
    return html`
      <section class="card">
        <div class="bar row">
          <h2><span class="step">3</span>${words.send}</h2>
          <div class="row">
            <div class="row" role="radiogroup" aria-label=${words.replaceWith}>
              ${STYLES.map((form) => this.renderStyle(form))}
            </div>
            <button class="primary" ?disabled=${!this.details} @click=${() => this.make()}>
              ${words.make[this.form]}
            </button>
          </div>
        </div>
        <zm-pane readonly .label=${words.output} .hint=${words.outputHint} .text=${text}></zm-pane>
        <div class="bar row">
          ${
            isKeyAtRisk && record
              ? html`<p class="failure" role="alert"><b>${words.keyNotStored}</b></p>
                  <button class="primary" @click=${() => this.download(record)}>${words.downloadKey}</button>`
              : html`<p class="hint" role="status">${text ? words.made[this.form] : nothing}</p>`
          }
          ${takeaway(text, 'redacted.txt', messages)}
        </div>
      </section>
    `;
  }

  private renderStyle(form: Release['form']): TemplateResult {
    return html`
      <label class="row">
        <input type="radio" name="form" .checked=${form === this.form} @change=${() => (this.form = form)} />
        ${this.messages.redact.styles[form]}
      </label>
    `;
  }

  private get record(): KeyRecord | undefined {
    return this.workspace.redactionKeys.records.get(this.keyId);
  }

  private async make(): Promise<void> {
    if (!this.details) return;
    const examined = { text: this.text, details: this.details.hidden };
    if (this.form === 'masks') return void (this.output = { text: masked(examined) });

    const { redactionKeys } = this.workspace;
    const making = (this.making = {});
    const first = {
      name: this.messages.redact.keyName(redactionKeys.records.size + 1),
      created: Date.now(),
      entries: {},
    };
    let output: Output | undefined;
    await redactionKeys.change(this.keyId, first, (record) => {
      const { texts, key } = pseudonymised([examined], record.entries);
      output = { text: texts[0], key };
      this.emit('extend', key);
      return { ...record, entries: key };
    });
    if (making === this.making) this.output = output;
  }

  private download(record: KeyRecord): void {
    exportKey(record);
    this.downloaded = record.entries;
  }
}
