import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { labelHue } from '../../text/label-hue.ts';
import type { Span } from '../../text/span.ts';
import type { ChangedSentence, Comparison } from '../../train/comparison.ts';
import type { Score } from '../../train/score.ts';
import { labelChip } from '../elements/label-chip.ts';
import { PageElement } from '../elements/page-element.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { formatCount } from '../format.ts';

const SENTENCES_A_PAGE = 10;
/** Below this many entities, a score is too rough to decide by. */
const FEW_ENTITIES = 30;

/** Before and after, on the held-out sentences. */
@customElement('zm-comparison')
export class ComparisonView extends PageElement {
  static override styles = [
    PageElement.styles,
    sheetStyles,
    css`
      section {
        border-top: 1px solid var(--line);
      }
      .better {
        color: var(--good);
      }
      .worse {
        color: var(--accent);
      }
      .confusion {
        width: auto;
      }
      .confusion td {
        min-width: 3.5rem;
      }
      .confusion .right {
        background: oklch(var(--label-tint) 150);
      }
      .confusion .wrong {
        background: oklch(var(--label-tint) 25);
      }
      li {
        padding-block: 0.5rem;
      }
      li + li {
        border-top: 1px solid var(--line);
      }
      dl {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        align-items: baseline;
        gap: 0.15rem 0.75rem;
        margin: 0;
      }
      dd {
        margin: 0;
        font-family: var(--chinese-fonts);
        font-size: 0.9375rem;
        overflow-wrap: anywhere;
      }
      mark {
        border-bottom: 2px solid var(--label-stroke);
        background: var(--label-fill);
        color: inherit;
      }
      mark b {
        padding-inline: 0.2em;
        color: var(--label-text);
        font-size: 0.625rem;
      }
    `,
  ];

  @property({ attribute: false }) comparison!: Comparison;
  @state() private shown = SENTENCES_A_PAGE;

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('comparison')) this.shown = SENTENCES_A_PAGE;
  }

  protected override render(): TemplateResult {
    return html`${this.renderScores()} ${this.renderConfusion()} ${this.renderChanges()}`;
  }

  private renderScores(): TemplateResult {
    const words = this.messages.comparison;
    const { sentences, before, after, unmarked } = this.comparison;
    const labels = [...new Set([after, before].flatMap((report) => Object.keys(report?.labels ?? {})))];
    const row = (name: unknown, old: Score | undefined, now: Score | undefined): TemplateResult => {
      const change = (now?.f1 ?? 0) - (old?.f1 ?? 0);
      return html`
        <tr>
          <th scope="row">${name}</th>
          <td>${formatCount(now?.gold ?? 0)}</td>
          <td>${before && old ? old.f1.toFixed(1) : '–'}</td>
          <td><b>${now?.f1.toFixed(1) ?? '–'}</b></td>
          <td class=${change > 0 ? 'better' : change < 0 ? 'worse' : ''}>
            ${before ? `${change < 0 ? '−' : '+'}${Math.abs(change).toFixed(1)}` : ''}
          </td>
        </tr>
      `;
    };
    return html`
      <section>
        <div class="heading">
          <h3 id="scores">${words.scores}</h3>
          <p class="hint">${words.heldOut(sentences)}</p>
        </div>
        <div class="scrolls" role="region" tabindex="0" aria-labelledby="scores">
          <table>
            <thead>
              <tr>
                ${[words.label, words.entities, words.before, words.after, words.change].map((name) => html`<th scope="col">${name}</th>`)}
              </tr>
            </thead>
            <tbody>
              ${labels.map((label) => row(labelChip(label), before?.labels[label], after.labels[label]))}
              ${labels.length === 1 ? nothing : row(words.all, before?.overall, after.overall)}
            </tbody>
          </table>
        </div>
        ${after.overall.gold < FEW_ENTITIES ? html`<p class="hint">${words.rough}</p>` : nothing}
        ${unmarked.overall.gold ? html`<p class="hint">${words.kept(Object.keys(unmarked.labels).join(', '), unmarked.overall.correct, unmarked.overall.gold)}</p>` : nothing}
      </section>
    `;
  }

  private renderConfusion(): TemplateResult {
    const words = this.messages.comparison;
    const { labels, counts } = this.comparison.confusion;
    const names = [...labels.map(labelChip), words.none];
    const cell = (count: number, row: number, column: number): TemplateResult =>
      html`<td class=${!count ? 'hint' : row === column ? 'right' : 'wrong'}>
        ${count ? formatCount(count) : '·'}
      </td>`;
    return html`
      <section>
        <div class="heading">
          <h3 id="confusion">${words.confusion}</h3>
          <p class="hint">${words.confusionHint}</p>
        </div>
        <div class="scrolls" role="region" tabindex="0" aria-labelledby="confusion">
          <table class="confusion">
            <thead>
              <tr>
                <th scope="col">${words.axes}</th>
                ${names.map((name) => html`<th scope="col">${name}</th>`)}
              </tr>
            </thead>
            <tbody>
              ${counts.map(
                (cells, row) =>
                  html`<tr>
                    <th scope="row">${names[row]}</th>
                    ${cells.map((count, column) => cell(count, row, column))}
                  </tr>`,
              )}
            </tbody>
          </table>
        </div>
      </section>
    `;
  }

  private renderChanges(): TemplateResult {
    const words = this.messages.comparison;
    const { changed } = this.comparison;
    const worse = changed.filter(({ addedErrors }) => addedErrors > 0).length;
    const better = changed.filter(({ addedErrors }) => addedErrors < 0).length;
    return html`
      <section>
        <div class="heading">
          <h3>${words.changed}</h3>
          <p class="hint">${words.changedCounts(changed.length, better, worse)}</p>
        </div>
        <ul>
          ${changed.slice(0, this.shown).map((sentence) => this.renderChange(sentence))}
        </ul>
        <p ?hidden=${changed.length <= this.shown}>
          <button @click=${() => (this.shown += 5 * SENTENCES_A_PAGE)}>${words.more}</button>
        </p>
      </section>
    `;
  }

  private renderChange({ text, gold, before, after, addedErrors }: ChangedSentence): TemplateResult {
    const words = this.messages.comparison;
    const line = (name: string, spans: Span[], look = ''): TemplateResult =>
      html`<dt class="hint"><span class=${look}>${name}</span></dt>
        <dd lang="zh">${highlighted(text, spans)}</dd>`;
    const [sign, look] = addedErrors < 0 ? [' ✓', 'better'] : addedErrors > 0 ? [' ✗', 'worse'] : ['', ''];
    return html`
      <li>
        <dl>
          ${this.comparison.before ? line(words.before, before) : nothing}
          ${line(words.after + sign, after, look)} ${addedErrors < 0 ? nothing : line(words.gold, gold)}
        </dl>
      </li>
    `;
  }
}

function highlighted(text: string, spans: Span[]): unknown[] {
  const marks = spans.flatMap(({ start, end, label }, i) => [
    text.slice(spans[i - 1]?.end ?? 0, start),
    // prettier-ignore
    html`<mark class="labelled" style="--hue: ${labelHue(label)}">${text.slice(start, end)}<b>${label}</b></mark>`,
  ]);
  return [...marks, text.slice(spans.at(-1)?.end ?? 0)];
}
