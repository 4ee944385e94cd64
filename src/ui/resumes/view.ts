import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { statusesOf } from '../../extract/resume/sheet.ts';
import { TABLE_OUTPUTS } from '../../formats/catalogue.ts';
import type { Workspace } from '../../store/workspace.ts';
import { fileButton } from '../elements/file-button.ts';
import { PageElement } from '../elements/page-element.ts';
import { progressStyles } from '../elements/progress.styles.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { type Picked, transfers } from '../transfer/requests.ts';
import { ResumesController } from './controller.ts';
import { type Cursor, fieldOf } from './cursor.ts';
import { exampleFiles } from './example.ts';
import { isCorrected } from './rows.ts';
import './source.ts';
import './table.ts';

/** Resumes in, a spreadsheet out. While it is shown, it takes the files that are dropped on the page. */
@customElement('zm-resumes')
export class ResumesView extends PageElement {
  static override styles = [
    PageElement.styles,
    sheetStyles,
    progressStyles,
    css`
      :host {
        display: grid;
        grid-column: 1 / -1;
        grid-template-columns: minmax(0, 1fr);
        align-content: start;
        gap: inherit;
      }
      .card {
        overflow: hidden;
      }
      .invitation {
        justify-items: center;
        gap: 0.9rem;
        margin: 0.75rem;
        padding-block: clamp(2rem, 16svh, 9rem);
        border: 2px dashed var(--line);
        border-radius: 0.6rem;
        text-align: center;
      }
      .invitation h2 {
        font-size: 1.25rem;
      }
      .invitation > :is(p, .work) {
        width: min(34rem, 100%);
      }
      .invitation .row {
        justify-content: center;
      }
      .actions {
        gap: 0.4rem 1.25rem;
      }
      .work progress {
        flex: 1;
      }
      zm-resume-table {
        max-height: max(14rem, 100svh - 31rem);
        border-block: 1px solid var(--line);
      }
      .keys {
        padding: 0.5rem 1.25rem;
      }
      @media (min-width: 52.01rem) {
        zm-resume-source {
          height: 16.5rem;
        }
      }
    `,
  ];

  @property({ attribute: false }) workspace!: Workspace;

  @state() private cursor: Cursor = { row: 0, column: 'name', value: 0 };
  @query('zm-resume-table') private table!: HTMLElement | null;
  @query('zm-resume-source') private source!: HTMLElement | null;
  private readonly resumes = new ResumesController(this);
  private connection?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.connection = new AbortController());
    transfers.addEventListener('drop', (event) => this.takeDrop(event as CustomEvent<Picked[]>), { signal });
    this.workspace.addEventListener('clear', () => this.resumes.clear(), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection?.abort();
  }

  protected override willUpdate(): void {
    const last = Math.max(0, this.resumes.rows.length - 1);
    if (this.cursor.row > last) this.cursor = { ...this.cursor, row: last };
  }

  protected override render(): TemplateResult {
    return this.resumes.rows.length ? this.renderRows() : this.renderInvitation();
  }

  private renderInvitation(): TemplateResult {
    const words = this.messages.resumes;
    return html`
      <div class="card">
        <section class="invitation">
          <h2>${words.invitation}</h2>
          <p>${words.explanation}</p>
          <div class="row">
            ${this.renderAddButtons()}
            <button class="primary" @click=${() => this.resumes.add(exampleFiles())}>${words.example}</button>
          </div>
          ${this.renderWork()}
        </section>
      </div>
    `;
  }

  private renderRows(): TemplateResult {
    const { cursor, resumes } = this;
    const { rows } = resumes;
    const words = this.messages.resumes;
    const statuses = statusesOf(rows, words);
    const select = ({ detail }: CustomEvent<Cursor>): unknown => (this.cursor = detail);
    return html`
      <div class="card">
        <section>
          <div class="heading">
            <div class="row actions">
              <h2>${words.title}</h2>
              <p class="hint" role="status">
                ${words.summary(rows.length, statuses.filter((status) => status !== words.ok).length)}
                ${resumes.hasUnsavedCorrections ? html`· <b>${words.unsaved}</b>` : nothing}
              </p>
            </div>
            <div class="row actions">
              <div class="row">
                ${this.renderAddButtons()}
                <button @click=${() => this.clear()}>${words.clear}</button>
              </div>
              ${this.renderExportButtons()}
            </div>
          </div>
          ${this.renderWork()}
        </section>
        <zm-resume-table
          .rows=${rows}
          .statuses=${statuses}
          .cursor=${cursor}
          @select=${select}
          @edit=${() => this.source?.focus()}
        ></zm-resume-table>
        <p class="keys hint">${words.keys}</p>
      </div>
      <zm-resume-source
        class="card"
        .row=${rows[cursor.row]}
        .status=${statuses[cursor.row]}
        .cursor=${cursor}
        @select=${select}
        @correct=${({ detail }: CustomEvent<string>) => this.correct(detail)}
        @done=${() => this.table?.focus()}
        @remove=${() => this.removeRow()}
      ></zm-resume-source>
    `;
  }

  private renderAddButtons(): TemplateResult[] {
    const { files, library } = this.messages;
    const add = (picked: Picked[]): void => this.resumes.add(picked);
    return [fileButton(library.addFiles, '', add), fileButton(files.addFolder, '', add, { folder: true })];
  }

  private renderExportButtons(): TemplateResult {
    const { resumes } = this;
    const words = this.messages.resumes;
    // Half a table must not pass for the whole.
    const isBusy = resumes.work.phase === 'loading' || resumes.work.phase === 'reading';
    return html`
      <div class="row" role="group" aria-labelledby="export">
        <span id="export" class="hint">${words.export}</span>
        ${TABLE_OUTPUTS.map(
          (format) =>
            html`<button
              class=${format === 'xlsx' ? 'primary' : ''}
              ?disabled=${isBusy}
              @click=${() => resumes.export(format, words)}
            >
              ${words.formats[format]}
            </button>`,
        )}
      </div>
    `;
  }

  private renderWork(): TemplateResult | typeof nothing {
    const { messages, resumes } = this;
    const { work } = resumes;
    switch (work.phase) {
      case 'idle':
        return nothing;
      case 'failed':
        return html`<p class="failure" role="alert" lang="en"><b>${work.cause}</b></p>`;
      case 'stopped':
      case 'noFiles':
        return html`<p class="failure" role="alert"><b>${messages.resumes[work.phase]}</b></p>`;
      default:
        return html`<div class="row work">
          <span id="doing" class="hint"
            >${work.phase === 'loading' ? messages.loading : messages.resumes.reading}</span
          >
          <progress aria-labelledby="doing" value=${work.fraction ?? nothing}></progress>
          <button @click=${() => resumes.stop()}>${messages.cancel}</button>
        </div>`;
    }
  }

  private takeDrop(event: CustomEvent<Picked[]>): void {
    if (this.hidden) return;
    event.preventDefault();
    this.resumes.add(event.detail);
  }

  private correct(typed: string): void {
    const field = fieldOf(this.cursor.column);
    if (field) this.resumes.correct(this.cursor.row, field, typed);
  }

  private removeRow(): void {
    const { row } = this.cursor;
    if (!isCorrected(this.resumes.rows[row]) || confirm(this.messages.resumes.confirmRemove))
      this.resumes.remove(row);
  }

  private clear(): void {
    if (!this.resumes.hasUnsavedCorrections || confirm(this.messages.resumes.confirmClear))
      this.resumes.clear();
  }
}
