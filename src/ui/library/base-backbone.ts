import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { live } from 'lit/directives/live.js';
import { addBase, BASE_SIZES, DEFAULT_HUB, hasBase, removeBase } from '../../offline.ts';
import type { BackboneName } from '../../tagger/catalogue.ts';
import { fileButton } from '../elements/file-button.ts';
import { PageElement } from '../elements/page-element.ts';
import { progressStyles } from '../elements/progress.styles.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { formatError, formatPercent } from '../format.ts';

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

/** Adds and removes the base backbone. Fires `choose` with the backbone that the built-in models should use. */
@customElement('zm-base-backbone')
export class BaseBackbone extends PageElement {
  static override styles = [
    PageElement.styles,
    sheetStyles,
    progressStyles,
    css`
      input[type='text'] {
        width: min(16rem, 100%);
      }
      progress {
        flex: 1;
      }
    `,
  ];

  @property() inUse: BackboneName = 'compact';

  @state() private stored?: boolean;
  /** `fraction` is unknown while the file is checked or converted. */
  @state() private adding?: { abort: AbortController; fraction?: number };
  @state() private failure?: string;
  private hub = DEFAULT_HUB;

  protected override firstUpdated(): void {
    void this.attempt(() => Promise.resolve());
  }

  protected override render(): TemplateResult {
    const words = this.messages.offline;
    return html`
      <section class="card">
        <h2 id="heading">${words.base}</h2>
        <p>${words.aboutBase(megabytes(BASE_SIZES.stored))}</p>
        ${this.adding ? this.renderProgress(this.adding) : this.stored === false ? this.renderSources() : nothing}
        <div class="row" ?hidden=${!this.stored && this.inUse !== 'base'}>
          <label class="row">
            <input
              type="checkbox"
              .checked=${live(this.inUse === 'base')}
              @change=${() => this.emit('choose', this.inUse === 'base' ? 'compact' : 'base')}
            />
            ${words.useBase}
          </label>
          <button ?hidden=${!this.stored} @click=${() => this.removeIt()}>${words.removeBase}</button>
        </div>
        ${this.failure ? html`<p class="failure" role="alert" lang="en"><b>${this.failure}</b></p>` : nothing}
      </section>
    `;
  }

  private renderSources(): TemplateResult {
    const words = this.messages.offline;
    return html`
      <div class="row">
        <label class="row">
          ${words.hub}
          <input
            type="text"
            inputmode="url"
            .value=${this.hub}
            @input=${({ target }: Event) => (this.hub = (target as HTMLInputElement).value)}
          />
        </label>
        <button @click=${() => this.add(this.hub)}>${words.download(megabytes(BASE_SIZES.download))}</button>
        ${fileButton(words.fromFile, '', ([file]) => this.add(file))}
      </div>
      <p class="hint">${words.sourcesHint}</p>
    `;
  }

  private renderProgress({ abort, fraction }: NonNullable<BaseBackbone['adding']>): TemplateResult {
    return html`
      <div class="row">
        <progress aria-labelledby="heading" value=${ifDefined(fraction)}></progress>
        <span class="hint">${fraction === undefined ? '' : formatPercent(fraction)}</span>
        <button @click=${() => abort.abort()}>${this.messages.cancel}</button>
      </div>
    `;
  }

  private async add(source: string | File): Promise<void> {
    const { abort } = (this.adding = { abort: new AbortController() });
    await this.attempt(async () => {
      await addBase(source, {
        signal: abort.signal,
        onProgress: ({ loaded, total }) =>
          (this.adding = { abort, fraction: loaded < total ? loaded / total : undefined }),
      });
      this.emit('choose', 'base');
    });
    if (abort.signal.aborted) this.failure = undefined;
    this.adding = undefined;
  }

  private removeIt(): Promise<void> {
    this.emit('choose', 'compact');
    return this.attempt(removeBase);
  }

  private async attempt(change: () => Promise<void>): Promise<void> {
    this.failure = undefined;
    await change().catch((error: unknown) => (this.failure = formatError(error)));
    this.stored = await hasBase();
  }
}
