import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { classMap } from 'lit/directives/class-map.js';
import { guard } from 'lit/directives/guard.js';
import type { Column } from '../../extract/resume/sheet.ts';
import { PageElement } from '../elements/page-element.ts';
import { type Cursor, fieldOf, moved, SHOWN_COLUMNS } from './cursor.ts';
import { isCorrected, type Row } from './rows.ts';

/** In ems. Fixed widths spare the browser measuring every row when one changes. */
const WIDTHS: Record<Column, number> = {
  file: 8.5,
  status: 8,
  name: 5.5,
  phone: 8.5,
  email: 11,
  degree: 5,
  schools: 10.5,
  majors: 9,
  companies: 15,
  titles: 9.5,
};

/** A row for each resume. Fires `select` with a `Cursor`, and `edit` when the user wants to correct that cell. */
@customElement('zm-resume-table')
export class ResumeTable extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      :host {
        position: relative;
        display: block;
        overflow: auto;
        scroll-padding-top: 2.25rem;
        scrollbar-width: thin;
      }
      table {
        width: 100%;
        border-spacing: 0;
        table-layout: fixed;
        font-size: 0.8125rem;
        font-variant-numeric: tabular-nums;
      }
      th,
      td {
        padding: 0.4rem 0.6rem;
        border-bottom: 1px solid var(--line);
        text-align: left;
        vertical-align: top;
      }
      th {
        position: sticky;
        z-index: 1;
        top: 0;
        background: var(--card);
        color: var(--muted);
        font-weight: 400;
        white-space: nowrap;
      }
      td {
        cursor: cell;
      }
      td span {
        display: block;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      tr:has([aria-selected='true']) {
        background: var(--well);
      }
      td[aria-selected='true'] {
        outline: 2px solid var(--muted);
        outline-offset: -2px;
      }
      td:focus {
        outline-color: var(--focus);
      }
      .file,
      .status {
        color: var(--muted);
      }
      .name {
        font-weight: 600;
      }
      .flagged {
        color: var(--accent);
      }
      .corrected {
        background: linear-gradient(225deg, var(--focus) 0.4rem, transparent 0);
      }
    `,
  ];

  @property({ attribute: false }) rows: Row[] = [];
  @property({ attribute: false }) statuses: string[] = [];
  @property({ attribute: false }) cursor!: Cursor;

  @query('[aria-selected=true]') private selected!: HTMLElement | null;

  override focus(): void {
    void this.updateComplete.then(() => {
      this.selected?.focus({ preventScroll: true });
      this.selected?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    });
  }

  protected override render(): TemplateResult {
    const { rows, statuses, cursor } = this;
    const words = this.messages.resumes;
    return html`
      <table
        role="grid"
        aria-label=${words.sheet}
        @keydown=${(event: KeyboardEvent) => this.onKeyDown(event)}
      >
        <thead>
          <tr>
            ${SHOWN_COLUMNS.map((column) => html`<th style="width: ${WIDTHS[column]}em">${words.columns[column]}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map((row, i) =>
            guard(
              [row, statuses[i], cursor.row === i && cursor.column, words],
              () =>
                html`<tr>
                  ${SHOWN_COLUMNS.map((column) => this.renderCell(i, column))}
                </tr>`,
            ),
          )}
        </tbody>
      </table>
    `;
  }

  private renderCell(index: number, column: Column): TemplateResult {
    const [row, status, field] = [this.rows[index], this.statuses[index], fieldOf(column)];
    const words = this.messages.resumes;
    const texts = field ? row.fields[field].map(({ text }) => text) : [column === 'file' ? row.file : status];
    // A folder's name would hide the end of the path, which tells the files apart.
    const shown = column === 'file' ? row.file.split('/').slice(-1) : texts;
    const isSelected = this.cursor.row === index && this.cursor.column === column;
    const corrected = Boolean(field && isCorrected(row, [field]));
    const select = ({ target }: Event): void => {
      const value = Number((target as HTMLElement).dataset.value ?? 0);
      this.emit('select', { row: index, column, value } satisfies Cursor);
    };
    return html`<td
      class=${classMap({ [column]: true, corrected, flagged: column === 'status' && status !== words.ok })}
      lang=${field ? 'zh' : nothing}
      title=${texts.join('\n') || nothing}
      tabindex=${isSelected ? 0 : -1}
      aria-selected=${isSelected}
      aria-description=${corrected ? words.corrected : nothing}
      @click=${select}
      @dblclick=${() => this.emit('edit')}
    >
      ${shown.map((text, value) => html`<span data-value=${value}>${text}</span>`)}
    </td>`;
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey) return;
    const cursor = moved(this.cursor, event.key, this.rows.length);
    if (cursor) {
      this.emit('select', (this.cursor = cursor));
      this.focus();
    } else if (event.key === 'Enter' || event.key === 'F2') this.emit('edit');
    else return;
    event.preventDefault();
  }
}
