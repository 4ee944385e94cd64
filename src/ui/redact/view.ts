import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import type { Key } from '../../extract/redact/key.ts';
import { newKey } from '../../store/records.ts';
import type { WorkDocument } from '../../store/work-document.ts';
import '../elements/activity.ts';
import { fileButton } from '../elements/file-button.ts';
import { Outcomes } from '../elements/outcomes.ts';
import { WorkspaceElement } from '../elements/workspace-element.ts';
import { Remembered } from '../storage.ts';
import { inputFiles } from '../transfer/picked.ts';
import { transfers, type Picked } from '../transfer/requests.ts';
import './detail-list.ts';
import { Draft } from './draft.ts';
import { EXAMPLE } from './example.ts';
import { exportKey, importKey } from './key-files.ts';
import './marked-pane.ts';
import type { MarkedPane } from './marked-pane.ts';
import type { Choice } from './marks.ts';
import { textsOf } from './open.ts';
import './release.ts';
import './restore.ts';
import { paneCardStyles } from './styles.ts';

const NO_ENTRIES: Key = {};
const keyOfThisTab = new Remembered('sessionStorage', 'key');

/** Hides a text's private details, and puts them back in a reply. While it is shown, it takes dropped files. */
@customElement('zm-redact')
export class RedactView extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    paneCardStyles,
    css`
      :host {
        display: grid;
        grid-column: 1 / -1;
        grid-template-columns: minmax(0, 1fr) clamp(20rem, 38%, 30rem);
        align-content: start;
        gap: inherit;
      }
      .source {
        position: relative;
        min-height: max(24rem, 46svh);
      }
      zm-activity {
        position: absolute;
        inset: auto 0.75rem 4.5rem;
        max-width: 32rem;
        margin-inline: auto;
        pointer-events: none;
      }
      zm-detail-list {
        contain: size;
        flex: 1;
        min-height: 12rem;
        padding: 0.5rem clamp(0.7rem, 2vw, 1.25rem);
        border-block: 1px solid var(--line);
      }
      .key {
        flex: 1 1 10rem;
        flex-wrap: nowrap;
        white-space: nowrap;
      }
      select {
        flex: 1;
        width: 0;
      }
      .outcomes {
        flex-basis: 100%;
        overflow-wrap: anywhere;
      }
      .outcomes:not(:has(p)) {
        display: none;
      }
      @media (max-width: 52rem) {
        :host {
          grid-template-columns: minmax(0, 1fr);
        }
        .source {
          min-height: max(30rem, 64svh);
        }
      }
    `,
  ];

  /** The document that is open in the Tag view. */
  @property({ attribute: false }) current?: WorkDocument;

  /** A key that the workspace lacks is a new one, which is stored with its first entries. */
  @state() private keyId = newKey();
  @state() private hasSelection = false;
  /** Counts the times that everything was deleted, after which no pane may keep its text. */
  @state() private wipes = 0;
  @query('zm-marked-pane') private pane!: MarkedPane;

  private readonly draft = new Draft(this);
  private readonly outcomes = { text: new Outcomes(this), key: new Outcomes(this) };
  private connection?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.connection = new AbortController());
    transfers.addEventListener('drop', (event) => this.takeDrop(event as CustomEvent<Picked[]>), { signal });
    this.workspace.addEventListener('clear', () => this.wipe(), { signal });
    void this.workspace.loaded.then(() => {
      const { recent } = this.workspace.redactionKeys;
      const [id] = recent.find(([each]) => each === keyOfThisTab.read()) ?? recent.at(0) ?? [];
      if (id) this.useKey(id);
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection?.abort();
  }

  protected override willUpdate(): void {
    // Names that another tab has added to the key must be hidden here too.
    const { entries, draft } = this;
    const hasGrown = entries !== draft.key && Object.keys(entries).length > Object.keys(draft.key).length;
    if (hasGrown || this.workspace.dictionary !== draft.dictionary) this.read();
  }

  protected override render(): TemplateResult {
    const { draft } = this;
    return html`
      ${this.renderSource()} ${this.renderDetails()}
      <zm-release
        .workspace=${this.workspace}
        .text=${draft.text}
        .details=${draft.details}
        .keyId=${this.keyId}
        @extend=${({ detail }: CustomEvent<Key>) => this.followExtension(detail)}
      ></zm-release>
      ${keyed(this.wipes, html`<zm-restore .key=${this.entries}></zm-restore>`)}
    `;
  }

  private renderSource(): TemplateResult {
    const { draft, current, outcomes } = this;
    const { finder } = draft;
    const words = this.messages.redact;
    return html`
      <section class="card source">
        <div class="bar row">
          <h2><span class="step">1</span>${words.source}</h2>
          <div class="row">
            <button @click=${() => this.read(EXAMPLE)}>${words.example}</button>
            <button ?disabled=${!current} @click=${() => this.read(current?.annotation.text)}>
              ${words.fromTag}
            </button>
            ${fileButton(words.openFiles, '', (files) => this.open(files))}
          </div>
          <div class="outcomes">${outcomes.text.render()}</div>
        </div>
        <zm-marked-pane
          .label=${words.source}
          .hint=${words.sourceHint}
          .text=${draft.text}
          .details=${draft.details}
          @edit=${({ detail }: CustomEvent<string>) => this.read(detail)}
          @selection=${({ detail }: CustomEvent<string>) => (this.hasSelection = detail !== '')}
          @choose=${this.choose}
        ></zm-marked-pane>
        <zm-activity
          .model=${finder.model}
          .tagging=${finder.state}
          @cancel=${() => finder.stop()}
          @continue=${() => this.read()}
          @retry=${() => this.read()}
        ></zm-activity>
        <div class="bar row">
          <p class="hint">${words.howToChoose}</p>
          <button ?disabled=${!this.hasSelection} @click=${() => this.pane.toggleSelection()}>
            ${words.hideSelection}
          </button>
        </div>
      </section>
    `;
  }

  private renderDetails(): TemplateResult {
    const { draft, keyId, outcomes } = this;
    const { records, recent } = this.workspace.redactionKeys;
    const words = this.messages.redact;
    const record = records.get(keyId);
    return html`
      <section class="card">
        <div class="bar row">
          <h2><span class="step">2</span>${words.details}</h2>
          <span class="hint" role="status"
            >${draft.details ? words.toHide(draft.details.hidden.length) : nothing}</span
          >
        </div>
        <zm-detail-list .text=${draft.text} .details=${draft.details} @choose=${this.choose}></zm-detail-list>
        <div class="bar row">
          <label class="key row">
            ${words.key}
            <select
              @change=${({ target }: Event) => this.useKey((target as HTMLSelectElement).value || newKey())}
            >
              <option value="" .selected=${live(!record)}>${words.newKey}</option>
              ${recent.map(([id, { name }]) => html`<option value=${id} .selected=${live(id === keyId)}>${name}</option>`)}
            </select>
          </label>
          <div class="row">
            ${fileButton(words.importKey, '.json', (files) => outcomes.key.of(files, (file) => this.importKey(file)))}
            <button ?disabled=${!record} @click=${() => record && exportKey(record)}>
              ${words.exportKey}
            </button>
          </div>
          <div class="outcomes">${outcomes.key.render()}</div>
        </div>
      </section>
    `;
  }

  private get entries(): Key {
    return this.workspace.redactionKeys.records.get(this.keyId)?.entries ?? NO_ENTRIES;
  }

  private read(text = this.draft.text): void {
    this.draft.read(text, this.entries, this.workspace.dictionary);
  }

  private useKey(id: string): void {
    keyOfThisTab.write((this.keyId = id));
    this.read();
  }

  /** The new entries come from this text, so it need not be read again for them. */
  private followExtension(key: Key): void {
    keyOfThisTab.write(this.keyId);
    this.draft.key = key;
  }

  private async importKey(file: File): Promise<string> {
    this.useKey(await importKey(this.workspace, file));
    return this.messages.library.addedText(file.name);
  }

  private takeDrop(event: CustomEvent<Picked[]>): void {
    if (this.hidden) return;
    event.preventDefault();
    void this.open(event.detail);
  }

  /** Several files make one text, so that a name in one is hidden in all. */
  private async open(picked: Picked[]): Promise<void> {
    const texts: string[] = [];
    await this.outcomes.text.of(await inputFiles(picked), async (file) => {
      const read = await textsOf(file);
      texts.push(...read);
      return read.length ? this.messages.redact.opened(file.name) : this.messages.redact.skipped(file.name);
    });
    if (texts.length) this.read(texts.join('\n\n'));
  }

  private readonly choose = ({ detail }: CustomEvent<Choice>): void =>
    this.draft.choose(detail.text, detail.type);

  private wipe(): void {
    this.wipes++;
    this.draft.clear();
  }
}
