import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { USES } from '../../store/records.ts';
import type { WorkDocument } from '../../store/work-document.ts';
import { BUILT_IN_NAMES } from '../../tagger/catalogue.ts';
import { goldOf, uncheckedCorrections } from '../../train/annotation.ts';
import { completeLabels, type Labelled } from '../../train/dataset.ts';
import { PAPER_SETTINGS, type TrainSettings } from '../../train/settings.ts';
import type { Opening } from '../elements/app.ts';
import { labelChip } from '../elements/label-chip.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { WorkspaceElement } from '../elements/workspace-element.ts';
import type { ModelChoice } from '../models.ts';

export interface TrainOrder {
  name: string;
  /** A built-in head's name, or the key of one of the user's. */
  from?: string;
  train: Labelled[];
  dev?: Labelled[];
  settings: Partial<TrainSettings>;
}

type Use = WorkDocument['use'];

const SETTINGS: Record<keyof TrainSettings, { min: number; max: number; step?: 'any' }> = {
  epochs: { min: 1, max: 1000 },
  batchSize: { min: 1, max: 1024 },
  learningRate: { min: 1e-6, max: 0.1, step: 'any' },
  dropout: { min: 0, max: 0.9, step: 'any' },
  weightDecay: { min: 0, max: 0.99, step: 'any' },
  augment: { min: 0, max: 100_000 },
  seed: { min: 0, max: 2 ** 31 - 1 },
};
const SETTING_NAMES = Object.keys(SETTINGS) as (keyof TrainSettings)[];

/** What to train on, and from what. Fires `train` with a `TrainOrder`, and `open`. Its slot is for adding data. */
@customElement('zm-train-form')
export class TrainForm extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    sheetStyles,
    css`
      li {
        display: grid;
        grid-template-columns: minmax(0, 1fr) auto;
        align-items: center;
        gap: 0 0.5rem;
        padding-block: 0.25rem;
      }
      li > span {
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      li select {
        grid-area: 1 / 2 / span 2;
      }
      .field {
        display: grid;
        grid-template-columns: 7.5rem minmax(0, 1fr);
        align-items: center;
        gap: 0.5rem;
      }
      details > :not(summary) {
        margin-top: 0.4rem;
      }
      summary {
        padding-block: 0.2rem;
        color: var(--muted);
        cursor: pointer;
      }
      .primary {
        min-height: 2.4rem;
        border-radius: 1.2rem;
      }
    `,
  ];

  /** The model that the page tags with, which is the one to start from unless the user says otherwise. */
  @property() inUse: ModelChoice = 'general';
  @property({ type: Boolean }) busy = false;

  @state() private from?: string;
  @query('form') private form!: HTMLFormElement;

  protected override render(): TemplateResult {
    const words = this.messages.train;
    const documents = this.workspace.recent.filter(
      ({ annotation }) => annotation.checked.length || uncheckedCorrections(annotation),
    );
    const training = this.documentsFor('train');
    const labels = completeLabels(training.flatMap(({ annotation }) => annotation.checked));
    return html`
      <form @submit=${(event: Event) => this.submit(event)}>
        <section>
          <div class="heading">
            <h2>${words.data}</h2>
            <slot></slot>
          </div>
          ${
            documents.length
              ? html`<ul>
                  ${documents.map((document) => this.renderDocument(document))}
                </ul>`
              : html`<p class="hint">${words.noData}</p>`
          }
        </section>
        <section ?hidden=${!labels.length}>
          <h2 id="complete">${words.complete}</h2>
          <div class="row" role="group" aria-labelledby="complete">
            ${labels.map((label) => this.renderLabel(label))}
          </div>
          <p class="hint">${words.completeHint}</p>
        </section>
        <section>
          <label class="field">${words.from} ${this.renderStarts()}</label>
          <label class="field"
            >${words.name} <input type="text" name="name" maxlength="60" placeholder=${this.freeName()}
          /></label>
          ${this.renderAdvanced()}
          <button class="primary" ?disabled=${this.busy || !training.length}>${words.start}</button>
        </section>
      </form>
    `;
  }

  private renderDocument(document: WorkDocument): TemplateResult {
    const words = this.messages.train;
    const { title, annotation } = document;
    const pending = uncheckedCorrections(annotation);
    const choose = ({ target }: Event): void =>
      this.workspace.update(Object.assign(document, { use: (target as HTMLSelectElement).value as Use }));
    const review = (event: Event): void => {
      event.preventDefault();
      this.emit('open', { view: 'review', text: document } satisfies Opening);
    };
    return html`
      <li>
        <span lang="zh">${title}</span>
        <p class="hint">
          ${words.checked(annotation.checked.length)}
          ${pending ? html`<br /><a href="#review" @click=${review}>${words.unchecked(pending)}</a>` : nothing}
        </p>
        <select aria-label=${words.useOf(title)} ?hidden=${!annotation.checked.length} @change=${choose}>
          ${USES.map((role) => html`<option value=${role} .selected=${live(role === document.use)}>${words.roles[role]}</option>`)}
        </select>
      </li>
    `;
  }

  private renderLabel(label: string): TemplateResult {
    const marking = [...this.documentsFor('train'), ...this.documentsFor('dev')];
    const isComplete = this.documentsFor('train').some(
      ({ partial, annotation }) =>
        !partial.includes(label) && completeLabels(annotation.checked).includes(label),
    );
    const toggle = (): void => {
      for (const document of marking) {
        const others = document.partial.filter((other) => other !== label);
        this.workspace.update(Object.assign(document, { partial: isComplete ? [...others, label] : others }));
      }
    };
    return html`<label class="row"
      ><input type="checkbox" .checked=${live(isComplete)} @change=${toggle} />${labelChip(label)}</label
    >`;
  }

  private renderStarts(): TemplateResult {
    const { scratch, builtIn } = this.messages.train;
    const starts = [
      ...BUILT_IN_NAMES.map((name) => [name, builtIn(name)]),
      ...Array.from(this.workspace.heads, ([key, { name }]) => [key, name]),
      ['', scratch],
    ];
    const wanted = [this.from, this.inUse, 'general'].find((key) => starts.some(([start]) => start === key));
    return html`
      <select name="from" @change=${({ target }: Event) => (this.from = (target as HTMLSelectElement).value)}>
        ${starts.map(([key, name]) => html`<option value=${key} .selected=${live(key === wanted)}>${name}</option>`)}
      </select>
    `;
  }

  private renderAdvanced(): TemplateResult {
    const words = this.messages.train;
    const fill = (settings: Partial<TrainSettings>): void => {
      for (const name of SETTING_NAMES) this.field(name).value = String(settings[name] ?? '');
    };
    return html`
      <details
        @invalid=${{ capture: true, handleEvent: ({ currentTarget }: Event) => ((currentTarget as HTMLDetailsElement).open = true) }}
      >
        <summary>${words.advanced}</summary>
        ${SETTING_NAMES.map((name) => {
          const { min, max, step } = SETTINGS[name];
          return html`<label class="field"
            >${words.settings[name]}
            <input
              type="number"
              name=${name}
              min=${min}
              max=${max}
              step=${step ?? 1}
              placeholder=${words.automatic}
          /></label>`;
        })}
        <div class="row">
          <button type="button" @click=${() => fill(PAPER_SETTINGS)}>${words.paper}</button>
          <button type="button" @click=${() => fill({})}>${words.automatic}</button>
        </div>
      </details>
    `;
  }

  /** By title, so that the same data gives the same head whatever was edited last. */
  private documentsFor(use: Use): WorkDocument[] {
    return this.workspace.recent
      .filter((document) => document.annotation.checked.length && document.use === use)
      .sort((a, b) => (a.title < b.title ? -1 : 1));
  }

  private sentencesFor(use: Use): Labelled[] {
    return this.documentsFor(use).flatMap(({ annotation, partial }) =>
      goldOf(annotation).map((sentence) =>
        partial.length
          ? { ...sentence, complete: sentence.complete.filter((label) => !partial.includes(label)) }
          : sentence,
      ),
    );
  }

  private freeName(): string {
    const taken = new Set(Array.from(this.workspace.heads.values(), ({ name }) => name));
    let number = 1;
    while (taken.has(this.messages.train.headName(number))) number++;
    return this.messages.train.headName(number);
  }

  private field(name: string): HTMLInputElement {
    return this.form.elements.namedItem(name) as HTMLInputElement;
  }

  private submit(event: Event): void {
    event.preventDefault();
    const given = SETTING_NAMES.filter((name) => this.field(name).value !== '');
    const dev = this.sentencesFor('dev');
    this.emit('train', {
      name: this.field('name').value.trim() || this.freeName(),
      from: this.field('from').value || undefined,
      train: this.sentencesFor('train'),
      dev: dev.length ? dev : undefined,
      settings: Object.fromEntries(given.map((name) => [name, this.field(name).valueAsNumber])),
    } satisfies TrainOrder);
  }
}
