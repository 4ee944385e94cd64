import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Chosen } from '../../extract/redact/choices.ts';
import { byStart, type DetailType } from '../../extract/redact/details.ts';
import { textAt } from '../../extract/redact/patterns.ts';
import { termOf } from '../../extract/redact/plain.ts';
import { remember } from '../../remember.ts';
import { PageElement } from '../elements/page-element.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { formatCount } from '../format.ts';
import { type Choice, hueOf } from './marks.ts';

interface Row {
  text: string;
  type: DetailType;
  isHidden: boolean;
  count: number;
}

const ROWS_A_PAGE = 200;

/** Each distinct detail, ticked if it is to be hidden. Fires `choose` with a `Choice`. */
@customElement('zm-detail-list')
export class DetailList extends PageElement {
  static override styles = [
    PageElement.styles,
    sheetStyles,
    css`
      :host {
        display: block;
        overflow: auto;
        scrollbar-width: thin;
      }
      label {
        display: flex;
        align-items: center;
        gap: 0.5rem;
        min-height: 1.9rem;
        cursor: pointer;
      }
      .text {
        flex: 1;
        overflow: hidden;
        font-family: var(--chinese-fonts);
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .count {
        min-width: 1rem;
        text-align: right;
      }
    `,
  ];

  @property() text = '';
  @property({ attribute: false }) details?: Chosen;

  @state() private limit = ROWS_A_PAGE;
  private rows: Row[] = [];

  protected override willUpdate(changed: PropertyValues): void {
    // The old rows stay while an edit is being read, so that the list does not blink.
    if (changed.has('details') && this.details) this.rows = rowsOf(this.text, this.details);
    if (!this.text.trim()) this.rows = [];
  }

  protected override render(): TemplateResult {
    const { rows, limit, messages } = this;
    if (!rows.length)
      return html`<p class="hint">${messages.redact.noDetails[this.details ? 'none' : 'pending']}</p>`;
    const more = html`<button @click=${() => (this.limit += ROWS_A_PAGE)}>
      ${messages.comparison.more}
    </button>`;
    return html`
      <ul>
        ${rows.slice(0, limit).map((row) => this.renderRow(row))}
      </ul>
      ${rows.length > limit ? more : nothing}
    `;
  }

  private renderRow({ text, type, isHidden, count }: Row): TemplateResult {
    const toggle = (): void => this.emit('choose', { text, type: isHidden ? null : type } satisfies Choice);
    return html`
      <li>
        <label>
          <input type="checkbox" .checked=${live(isHidden)} @change=${toggle} />
          <span class="text" lang="zh">${text}</span>
          <b class="labelled chip" style="--hue: ${hueOf(type)}">${this.messages.redact.types[type]}</b>
          <span class="count hint">${formatCount(count)}</span>
        </label>
      </li>
    `;
  }
}

/** In the order of their first mentions, so that a row stays where it is when it is ticked. */
function rowsOf(whole: string, { hidden, shown }: Chosen): Row[] {
  const hiddenOnes = new Set(hidden);
  const rows = new Map<string, Row>();
  for (const detail of [...hidden, ...shown].sort(byStart)) {
    const [text, isHidden] = [textAt(whole, detail), hiddenOnes.has(detail)];
    remember(rows, `${isHidden} ${termOf(text)}`, () => ({ text, type: detail.type, isHidden, count: 0 }))
      .count++;
  }
  return [...rows.values()];
}
