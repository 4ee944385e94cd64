import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { type Field, isList } from '../../extract/resume/fields.ts';
import { labelHue } from '../../text/label-hue.ts';
import { keepLongest } from '../../text/overlaps.ts';
import { PageElement } from '../elements/page-element.ts';
import { type Cursor, fieldOf } from './cursor.ts';
import { corrected, isCorrected, type Row, typedForm } from './rows.ts';

/**
 * The selected cell's values to correct, beside their places in the resume's text.
 * Fires `correct` with the typed values, `select` with a `Cursor`, `done` and `remove`.
 */
@customElement('zm-resume-source')
export class ResumeSource extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      :host {
        display: grid;
        grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 2fr);
      }
      .form {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-content: start;
        gap: 0.5rem;
        padding: 0.9rem 1.25rem;
        overflow: auto;
        overflow-wrap: anywhere;
      }
      textarea {
        padding: 0.35rem 0.6rem;
        border: 1px solid var(--line);
        border-radius: 0.5rem;
        background: var(--card);
        color: inherit;
        font: inherit;
        resize: none;
      }
      .text {
        position: relative;
        padding: 0.9rem 1.25rem;
        overflow: auto;
        border-left: 1px solid var(--line);
        outline-offset: -2px;
        line-height: 1.8;
        white-space: pre-wrap;
        overflow-wrap: anywhere;
        scrollbar-width: thin;
      }
      mark {
        border-bottom: 2px solid var(--label-stroke);
        background: var(--label-fill);
        color: inherit;
      }
      mark[aria-current='true'] {
        border-radius: 0.15rem;
        outline: 2px solid var(--label-stroke);
      }
      @media (max-width: 52rem) {
        :host {
          grid-template: auto 14rem / minmax(0, 1fr);
        }
        .text {
          border-top: 1px solid var(--line);
          border-left: 0;
        }
      }
    `,
  ];

  @property({ attribute: false }) row!: Row;
  @property({ attribute: false }) cursor!: Cursor;
  @property() status = '';

  @query('textarea') private input!: HTMLTextAreaElement | null;
  @query('.text') private textBox!: HTMLElement;
  @query('[aria-current=true]') private currentMark!: HTMLElement | null;

  override focus(): void {
    this.input?.focus();
  }

  protected override updated(changed: PropertyValues): void {
    const { row, input, textBox, currentMark } = this;
    if (!changed.has('row') && !changed.has('cursor')) return;
    const field = fieldOf(this.cursor.column);
    if (input && field) {
      // What is being typed stays as it is, blank lines and all, for as long as it means the same.
      const values = typedForm(row.fields[field]);
      if (typedForm(corrected(row, field, input.value).fields[field]) !== values) input.value = values;
    }
    // Not scrollIntoView, which would move the page too.
    if (currentMark) textBox.scrollTop = currentMark.offsetTop - textBox.clientHeight / 3;
    else if (row.text !== ((changed.get('row') as Row | undefined) ?? row).text) textBox.scrollTop = 0;
  }

  protected override render(): TemplateResult {
    const { row, status } = this;
    const words = this.messages.resumes;
    const field = fieldOf(this.cursor.column);
    const undo = (field: Field): void => {
      this.emit('correct', typedForm(row.found[field]));
      this.focus();
    };
    const canUndo = field && isCorrected(row, [field]);
    return html`
      <div class="form">
        <h3>${row.file}</h3>
        ${status === words.ok ? nothing : html`<p class="failure"><b>${status}</b></p>`}
        ${field ? this.renderInput(field) : nothing}
        <div class="row">
          ${canUndo ? html`<button @click=${() => undo(field)}>${words.undo}</button>` : nothing}
          <button @click=${() => this.emit('remove')}>${words.remove}</button>
        </div>
      </div>
      ${this.renderText(field)}
    `;
  }

  private renderInput(field: Field): TemplateResult {
    const words = this.messages.resumes;
    const isElsewhere = this.row.fields[field].some(({ place }) => !place);
    return html`
      <div class="heading">
        <label for="values">${words.columns[field]}</label>
        ${isList(field) ? html`<span class="hint">${words.oneALine}</span>` : nothing}
      </div>
      <textarea
        id="values"
        lang="zh"
        rows=${isList(field) ? 4 : 1}
        spellcheck="false"
        @input=${() => this.emit('correct', this.input?.value)}
        @keydown=${(event: KeyboardEvent) => this.onKeyDown(event, field)}
        @keyup=${() => this.followCaret(field)}
        @click=${() => this.followCaret(field)}
      ></textarea>
      ${isElsewhere ? html`<p class="hint">${words.notInText}</p>` : nothing}
    `;
  }

  private renderText(field?: Field): TemplateResult {
    const { text, fields } = this.row;
    const values = field ? fields[field] : [];
    const current = values.at(this.cursor.value)?.place;
    const places = keepLongest(values.flatMap(({ place }) => place ?? []));
    const parts = places.flatMap((place, i) => [
      text.slice(places[i - 1]?.end, place.start),
      html`<mark aria-current=${place === current}>${text.slice(place.start, place.end)}</mark>`,
    ]);
    const [label, style] = [this.messages.resumes.text, `--hue: ${labelHue('ORG')}`];
    // prettier-ignore
    return html`<div class="text labelled" style=${style} role="group" aria-label=${label} tabindex="0" lang="zh">${parts}${text.slice(places.at(-1)?.end)}</div>`;
  }

  /** The text shows the value on whose line the caret is. */
  private followCaret(field: Field): void {
    if (!this.input) return;
    const { value: typed, selectionStart } = this.input;
    const line = typed.split('\n')[typed.slice(0, selectionStart).split('\n').length - 1].trim();
    const value = this.row.fields[field].findIndex(({ text }) => text === line);
    if (value >= 0 && value !== this.cursor.value)
      this.emit('select', { ...this.cursor, value } satisfies Cursor);
  }

  private onKeyDown(event: KeyboardEvent, field: Field): void {
    // An input method uses both keys.
    if (event.isComposing || !(event.key === 'Escape' || (event.key === 'Enter' && !isList(field)))) return;
    event.preventDefault();
    this.emit('done');
  }
}
