import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { remember } from '../../remember.ts';
import { restoreBackup } from '../../store/backup.ts';
import type { HeadRecord, KeyRecord } from '../../store/records.ts';
import type { WorkDocument } from '../../store/work-document.ts';
import type { OfflineState } from '../controllers/offline.ts';
import type { Opening } from '../elements/app.ts';
import { fileButton } from '../elements/file-button.ts';
import { labelChip } from '../elements/label-chip.ts';
import { Outcomes } from '../elements/outcomes.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { WorkspaceElement } from '../elements/workspace-element.ts';
import { backUp, exportChecked, exportHead, importHead } from '../files.ts';
import { formatMegabytes } from '../format.ts';
import { exportKey, importKey } from '../redact/key-files.ts';
import { Remembered } from '../storage.ts';
import { exportDocuments, openFiles } from '../transfer/requests.ts';
import './base-backbone.ts';
import './dictionary.ts';

/** Making one costs far more than using it. */
const timeFormats = new Map<string, Intl.DateTimeFormat>();

/** All that the page holds for the user. Fires `open` with an `Opening`. */
@customElement('zm-library')
export class LibraryView extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    sheetStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-content: start;
        gap: inherit;
      }
      li {
        justify-content: space-between;
        padding-block: 0.5rem;
        border-top: 1px solid var(--line);
      }
      li input[type='text'] {
        width: min(18rem, 100%);
        margin-left: -0.6rem;
        border-color: transparent;
        font-weight: 600;
      }
      li input[type='text']:hover {
        border-color: var(--line);
      }
      li ::placeholder {
        color: inherit;
      }
      .details {
        flex: 1 1 14rem;
      }
      .danger {
        color: var(--accent);
      }
    `,
  ];

  @property() offline: OfflineState = 'preparing';
  @property({ type: Boolean }) override hidden = false;

  @state() private withKeys = false;

  private readonly outcomes = {
    keys: new Outcomes(this),
    heads: new Outcomes(this),
    backup: new Outcomes(this),
  };

  /** Otherwise each save of the text being typed would redraw the whole list. */
  protected override shouldUpdate(): boolean {
    return !this.hidden;
  }

  protected override render(): TemplateResult {
    const { workspace, messages, outcomes } = this;
    const words = messages.library;
    const { recent } = workspace;
    const heads = [...workspace.heads].sort(([, a], [, b]) => b.created - a.created);
    return html`
      <section class="card">
        <div class="heading">
          <h2>${words.documents}</h2>
          <div class="row">
            ${fileButton(words.addFiles, '', openFiles)}
            ${fileButton(messages.files.addFolder, '', openFiles, { folder: true })}
            <button ?disabled=${!recent.length} @click=${() => exportDocuments()}>
              ${messages.files.export}
            </button>
          </div>
        </div>
        ${
          recent.length
            ? html`<ul>
                ${recent.map((document) => this.renderDocument(document))}
              </ul>`
            : html`<p class="hint">${words.noDocuments}</p>`
        }
      </section>
      <section class="card">
        <div class="heading">
          <h2>${words.heads}</h2>
          ${fileButton(words.importHead, '', (files) => outcomes.heads.of(files, (file) => importHead(workspace, file, messages)))}
        </div>
        ${outcomes.heads.render()}
        ${
          heads.length
            ? html`<ul>
                ${heads.map(([key, head]) => this.renderHead(key, head))}
              </ul>`
            : html`<p class="hint">${words.noHeads}</p>`
        }
      </section>
      <zm-dictionary .workspace=${workspace}></zm-dictionary>
      ${this.renderKeys()}
      <section class="card">
        <h2>${words.everything}</h2>
        <p>${words.where} ${messages.offline.states[this.offline]}</p>
        <div class="row">
          <button @click=${() => backUp(workspace, { withKeys: this.withKeys })}>${words.backUp}</button>
          ${fileButton(words.restore, '.zip', (files) => outcomes.backup.of(files, (file) => this.restore(file)))}
          <button class="danger" @click=${() => this.deleteEverything()}>${words.deleteEverything}</button>
        </div>
        <label class="row hint" ?hidden=${!workspace.redactionKeys.records.size}>
          <input
            type="checkbox"
            .checked=${this.withKeys}
            @change=${() => (this.withKeys = !this.withKeys)}
          />
          ${messages.redact.backUpKeys}
        </label>
        ${outcomes.backup.render()}
      </section>
      <slot></slot>
    `;
  }

  private renderDocument(document: WorkDocument): TemplateResult {
    const { workspace, messages } = this;
    const words = messages.library;
    const { name, title, edited, inMemoryOnly, annotation } = document;
    const change = (fields: Partial<WorkDocument>): void => workspace.update(Object.assign(document, fields));
    return html`
      <li class="row">
        ${this.renderName(name, title, (name) => change({ name }))}
        <p class="details hint">
          ${words.describeDocument(annotation.text.length, annotation.entities.length, annotation.checked.length)}
          · ${this.formatTime(edited)}
        </p>
        <div class="row" role="group" aria-label=${title}>
          <label class="row hint">
            <input
              type="checkbox"
              .checked=${live(!inMemoryOnly)}
              @change=${() => change({ inMemoryOnly: !inMemoryOnly })}
            />
            ${messages.saveHere}
          </label>
          <button @click=${() => this.emit('open', { view: 'tag', text: document } satisfies Opening)}>
            ${words.open}
          </button>
          <button ?disabled=${!annotation.checked.length} @click=${() => exportChecked(document)}>
            ${words.exportChecked}
          </button>
          ${this.renderDelete(title, () => workspace.remove(document))}
        </div>
      </li>
    `;
  }

  private renderHead(key: string, head: HeadRecord): TemplateResult {
    const { workspace } = this;
    const words = this.messages.library;
    const { name, labels, bytes, created, state } = head;
    const use = (): void => {
      workspace.changeHead(key, { state: 'kept' });
      this.emit('open', { view: 'tag', model: key } satisfies Opening);
    };
    return html`
      <li class="row">
        ${this.renderName(name, name, (typed) => workspace.changeHead(key, { name: typed || name }))}
        <p class="details row hint">
          ${labels.map(labelChip)} ${formatMegabytes(bytes.length)} MB · ${this.formatTime(created)}
          ${state === 'kept' ? nothing : html`· <b>${words.states[state]}</b>`}
        </p>
        <div class="row" role="group" aria-label=${name}>
          <button @click=${use}>${words.use}</button>
          <button @click=${() => exportHead(head)}>${words.export}</button>
          ${this.renderDelete(name, () => workspace.removeHead(key))}
        </div>
      </li>
    `;
  }

  private renderKeys(): TemplateResult {
    const { workspace, messages, outcomes } = this;
    const words = messages.redact;
    const { recent } = workspace.redactionKeys;
    const add = (file: File): Promise<string> =>
      importKey(workspace, file).then(() => messages.library.addedText(file.name));
    return html`
      <section class="card">
        <div class="heading">
          <h2>${words.keys}</h2>
          ${fileButton(words.importKey, '.json', (files) => outcomes.keys.of(files, add))}
        </div>
        ${outcomes.keys.render()}
        ${
          recent.length
            ? html`<ul>
                ${recent.map(([id, key]) => this.renderKey(id, key))}
              </ul>`
            : html`<p class="hint">${words.noKeys}</p>`
        }
      </section>
    `;
  }

  private renderKey(id: string, key: KeyRecord): TemplateResult {
    const { redactionKeys } = this.workspace;
    const words = this.messages.redact;
    const { name, created, entries } = key;
    const rename = (typed: string): void =>
      void redactionKeys.change(id, key, (stored) => ({ ...stored, name: typed || name }));
    const remove = (): void =>
      void this.outcomes.keys.of([id], () => redactionKeys.remove(id).then(() => ''));
    return html`
      <li class="row">
        ${this.renderName(name, name, rename)}
        <p class="details hint">
          ${words.describeKey(Object.keys(entries).length)} · ${this.formatTime(created)}
          ${redactionKeys.isStored(id) ? nothing : html`· <b>${words.notStored}</b>`}
        </p>
        <div class="row" role="group" aria-label=${name}>
          <button @click=${() => exportKey(key)}>${words.exportKey}</button>
          ${this.renderDelete(name, remove)}
        </div>
      </li>
    `;
  }

  private renderName(name: string, shown: string, rename: (name: string) => void): TemplateResult {
    return html`
      <input
        type="text"
        maxlength="60"
        aria-label=${this.messages.library.nameOf(shown)}
        placeholder=${shown}
        .value=${name}
        @change=${({ target }: Event) => rename((target as HTMLInputElement).value.trim())}
      />
    `;
  }

  private renderDelete(name: string, remove: () => void): TemplateResult {
    const words = this.messages.library;
    return html`<button class="danger" @click=${() => confirm(words.confirmDelete(name)) && remove()}>
      ${words.delete}
    </button>`;
  }

  private formatTime(time: number): string {
    const { languageTag } = this.messages;
    const make = (): Intl.DateTimeFormat =>
      new Intl.DateTimeFormat(languageTag, { dateStyle: 'medium', timeStyle: 'short' });
    return remember(timeFormats, languageTag, make).format(time);
  }

  private async restore(file: File): Promise<string> {
    const { documents, heads, terms, keys } = await restoreBackup(
      this.workspace,
      new Uint8Array(await file.arrayBuffer()),
      file.name,
    );
    const { library, redact } = this.messages;
    return library.restored(documents, heads, terms) + (keys ? ` ${redact.restoredKeys(keys)}` : '');
  }

  private async deleteEverything(): Promise<void> {
    if (!confirm(this.messages.library.confirmDeleteEverything)) return;
    const { deleted, notDeleted } = this.messages.library;
    await this.outcomes.backup.of([this.workspace], (workspace) =>
      workspace.clear().then(
        () => deleted,
        (cause: unknown) => Promise.reject(new Error(notDeleted, { cause })),
      ),
    );
    Remembered.forgetAll('localStorage');
    Remembered.forgetAll('sessionStorage');
  }
}
