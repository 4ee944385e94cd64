import { defaultRangeExtractor, type VirtualItem, VirtualizerController } from '@tanstack/lit-virtual';
import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { labelHue } from '../../text/label-hue.ts';
import { formatCount, formatPercent } from '../format.ts';
import type { EntityGroup } from '../groups.ts';
import type { LabelNames } from '../labels.ts';
import { entityListStyles, ROW_HEIGHT } from './entity-list.styles.ts';
import { PageElement } from './page-element.ts';

export interface Mention {
  key: string;
  /** Which of the group's mentions, from 0. */
  index: number;
}

const ROW_STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
  ['PageDown', 10],
  ['PageUp', -10],
  ['End', Infinity],
  ['Home', -Infinity],
]);

/** The distinct entities. Only the rows in view exist. Fires `reveal` with a `Mention`. */
@customElement('zm-entity-list')
export class EntityList extends PageElement {
  static override styles = [PageElement.styles, entityListStyles];

  @property({ attribute: false }) groups: EntityGroup[] = [];
  @property({ attribute: false }) names!: LabelNames;
  @property({ attribute: false }) hiddenLabels: ReadonlySet<string> = new Set();
  /** Whether an empty list means that the text has no entities. */
  @property({ type: Boolean }) foundNothing = false;
  /** The mention that is selected in the text. */
  @property({ attribute: false }) revealed?: Mention;

  /** The row that the keyboard is on. */
  @state() private active = 0;
  @query('[role=listbox]') private listbox!: HTMLElement | null;
  private rows: EntityGroup[] = [];

  private readonly virtual = new VirtualizerController<HTMLElement, HTMLElement>(this, {
    count: 0,
    overscan: 8,
    estimateSize: () => ROW_HEIGHT,
    getScrollElement: () => (this.hasUpdated ? this.listbox : null),
  });

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('groups') || changed.has('hiddenLabels')) {
      this.rows = this.groups.filter(({ label }) => !this.hiddenLabels.has(label));
    }
    // The next text's list starts from its top.
    if (!this.rows.length) this.virtual.getVirtualizer().scrollOffset = 0;
    const active = (this.active = this.nearestRow(this.active));
    if (!changed.has('groups') && !changed.has('hiddenLabels') && !changed.has('active')) return;
    this.virtual.setOptions({
      count: this.rows.length,
      // `aria-activedescendant` must name a row that exists, even when it is scrolled away.
      rangeExtractor: (range) =>
        [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
    });
  }

  protected override render(): TemplateResult {
    const { entities, confidence, noEntities } = this.messages;
    const reason = this.groups.length ? 'hidden' : this.foundNothing ? 'none' : 'pending';
    const filled = this.rows.length > 0;
    return html`
      <div class="heading">
        <h2>
          <span id="heading">${entities}</span>
          ${filled ? html`<span class="total">${formatCount(this.rows.length)}</span>` : nothing}
        </h2>
        <p class="hint" ?hidden=${!filled}>${confidence}</p>
      </div>
      ${filled ? this.renderRows() : html`<p class="empty">${noEntities[reason]}</p>`}
    `;
  }

  private renderRows(): TemplateResult {
    const virtualizer = this.virtual.getVirtualizer();
    const { revealed } = this;
    const group = revealed && this.rows.find(({ key }) => key === revealed.key);
    return html`
      <div
        role="listbox"
        tabindex="0"
        aria-labelledby="heading"
        aria-describedby="hint"
        aria-activedescendant="row-${this.active}"
        @keydown=${(event: KeyboardEvent) => this.onKeyDown(event)}
      >
        <div class="rows" style="height: ${virtualizer.getTotalSize()}px">
          ${repeat(
            virtualizer.getVirtualItems(),
            ({ index }) => index,
            (item) => this.renderRow(item),
          )}
        </div>
      </div>
      <p id="hint" class="hint">${this.messages.entitiesHint}</p>
      <p class="visually-hidden" role="status">
        ${group ? this.messages.describeMention(revealed.index + 1, group.count) : nothing}
      </p>
    `;
  }

  private renderRow({ index, start }: VirtualItem): TemplateResult {
    const { key, text, label, count, score } = this.rows[index];
    const mention = this.revealed?.key === key ? this.revealed.index + 1 : undefined;
    const percent = formatPercent(score);
    return html`
      <div
        id="row-${index}"
        role="option"
        class="labelled ${index === this.active ? 'active' : ''}"
        style="top: ${start}px; --hue: ${labelHue(label)}; --score: ${percent}"
        aria-label=${this.messages.describeEntity(text, this.names.full(label), count, percent)}
        aria-selected=${mention !== undefined}
        aria-posinset=${index + 1}
        aria-setsize=${this.rows.length}
        @click=${() => this.revealNext(index)}
      >
        <b class="label">${this.names.short(label)}</b>
        <span class="text" lang="zh" title=${text}>${text}</span>
        <span class="count hint">${mention ? `${formatCount(mention)}/` : '×'}${formatCount(count)}</span>
        <span class="meter"></span>
        <span class="score hint">${percent}</span>
      </div>
    `;
  }

  private onKeyDown(event: KeyboardEvent): void {
    const step = ROW_STEPS.get(event.key);
    if (step) this.active = this.nearestRow(this.active + step);
    else if (event.key === 'Enter' || event.key === ' ') this.revealNext(this.active);
    else return;
    event.preventDefault();
    this.virtual.getVirtualizer().scrollToIndex(this.active);
  }

  private nearestRow(index: number): number {
    return Math.max(0, Math.min(index, this.rows.length - 1));
  }

  private revealNext(row: number): void {
    const { key, count } = this.rows[row];
    const index = this.revealed?.key === key ? (this.revealed.index + 1) % count : 0;
    this.active = row;
    this.emit('reveal', { key, index } satisfies Mention);
  }
}
