import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import type { LoadProgress } from '../../tagger/types.ts';
import type { ModelState } from '../controllers/model.ts';
import type { TaggingState } from '../controllers/tagging.ts';
import { formatMegabytes, formatPercent } from '../format.ts';
import { PageElement } from './page-element.ts';
import { progressStyles } from './progress.styles.ts';

interface Notice {
  title: string;
  /** Why it failed. A notice has either this or a progress bar. */
  cause?: string;
  /** Unknown while the bar only shows that something is going on. */
  fraction?: number;
  amount?: string;
  action?: 'cancel' | 'continue' | 'retry';
}

/** What the page is busy with, or why it failed. Fires `cancel`, `continue` and `retry`. */
@customElement('zm-activity')
export class Activity extends PageElement {
  static override styles = [
    PageElement.styles,
    progressStyles,
    css`
      .notice {
        display: flex;
        align-items: center;
        gap: 1rem;
        padding: 0.75rem 1rem;
        border: 1px solid var(--line);
        border-radius: 0.8rem;
        background: var(--card);
        box-shadow: var(--shadow);
        pointer-events: auto;
        /* Work that ends quickly, as after each keystroke, is never announced. */
        animation: appear 0.15s 0.6s backwards;
      }
      @keyframes appear {
        from {
          visibility: hidden;
          opacity: 0;
        }
      }
      .failure {
        border-color: var(--accent);
        animation: none;
      }
      .body {
        display: grid;
        flex: 1;
        gap: 0.35rem;
        font-variant-numeric: tabular-nums;
        overflow-wrap: anywhere;
      }
    `,
  ];

  @property({ attribute: false }) model?: ModelState = { phase: 'loading' };
  @property({ attribute: false }) tagging: TaggingState = { phase: 'waiting' };
  @property({ type: Boolean }) provisional = false;

  protected override render(): TemplateResult | typeof nothing {
    const notice = this.notice();
    if (!notice) return nothing;
    const { title, cause, fraction, amount, action } = notice;
    const failed = cause !== undefined;
    return html`
      <div class="notice ${failed ? 'failure' : ''}">
        ${
          failed
            ? html`<p class="body" role="alert"><b>${title}</b> <span lang="en">${cause}</span></p>`
            : html`
                <div class="body">
                  <p class="heading">
                    <b id="title" role="status">${title}</b> <span class="hint">${amount}</span>
                  </p>
                  <progress aria-labelledby="title" value=${ifDefined(fraction)}></progress>
                </div>
              `
        }
        ${action ? html`<button class=${failed ? 'primary' : ''} @click=${() => this.emit(action)}>${this.messages[action]}</button>` : nothing}
      </div>
    `;
  }

  private notice(): Notice | undefined {
    const { model, tagging, messages } = this;
    if (model?.phase === 'loading') return this.loadingNotice(model.progress);
    if (model?.phase === 'failed') return { title: messages.loadFailed, cause: model.cause, action: 'retry' };
    if (tagging.phase === 'failed')
      return { title: messages.tagFailed, cause: tagging.cause, action: 'retry' };
    if (tagging.phase !== 'running' && tagging.phase !== 'stopped') return undefined;
    const progress = { fraction: tagging.fraction, amount: formatPercent(tagging.fraction) };
    return tagging.phase === 'running'
      ? { ...progress, title: messages.tagging, action: 'cancel' }
      : { ...progress, title: messages.stopped, action: 'continue' };
  }

  private loadingNotice(progress?: LoadProgress): Notice {
    const title = this.provisional ? this.messages.provisional : this.messages.loading;
    if (!progress) return { title };
    const { loaded, total } = progress;
    // Either the engine is starting, or the server gave no true size.
    if (loaded >= total) return { title, amount: `${formatMegabytes(loaded)} MB` };
    return {
      title,
      fraction: loaded / total,
      amount: `${formatMegabytes(loaded)} / ${formatMegabytes(total)} MB`,
    };
  }
}
