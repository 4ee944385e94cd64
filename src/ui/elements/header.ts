import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { language } from '../locale/language.ts';
import { type View, VIEW_NAMES } from '../views.ts';
import { PageElement } from './page-element.ts';

/** Says what the page is, here and in the tab's title, and switches its view and its language. */
@customElement('zm-header')
export class Header extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      header {
        display: grid;
        grid-template-columns: auto 1fr auto auto;
        align-items: center;
        gap: 0.5rem 1.5rem;
      }
      h1 {
        display: flex;
        align-items: baseline;
        gap: 0.65rem;
        font-size: 1.125rem;
        font-weight: 600;
      }
      .wordmark {
        border-bottom: 3px solid var(--accent);
        font:
          700 2rem/1.3 'Songti SC',
          'Noto Serif CJK SC',
          'Source Han Serif SC',
          serif;
      }
      .about {
        padding-left: 1.5rem;
        border-left: 1px solid var(--line);
        color: var(--muted);
      }
      .about strong {
        display: block;
        color: var(--ink);
        font-size: 1rem;
        font-weight: 500;
      }
      nav {
        display: flex;
        gap: 0.25rem;
      }
      a {
        padding: 0.45rem 0.55rem;
        border-bottom: 2px solid transparent;
        color: var(--muted);
        font-size: 0.9375rem;
        text-align: center;
        text-decoration: none;
        white-space: nowrap;
      }
      a:hover,
      a[aria-current='page'] {
        color: var(--ink);
      }
      a[aria-current='page'] {
        border-color: var(--accent);
        font-weight: 600;
      }
      @media (max-width: 78rem) {
        header {
          grid-template-columns: auto 1fr auto;
        }
        nav {
          grid-area: 3 / 1 / auto / -1;
          margin-top: -0.4rem;
        }
      }
      @media (max-width: 52rem) {
        header {
          grid-template-columns: 1fr auto;
        }
        nav {
          gap: 0;
        }
        a {
          /* Each takes room by its length, so that all six fit a phone. */
          flex: auto;
          padding-inline: 0;
          font-size: clamp(0.8125rem, 3.9vw, 0.9375rem);
        }
        .wordmark {
          font-size: 1.6rem;
        }
        .about {
          grid-area: 2 / span 2;
          padding: 0;
          border: 0;
          font-size: 0.78rem;
        }
        .about strong {
          font-size: 0.875rem;
        }
      }
    `,
  ];

  @property() view: View = 'tag';

  protected override updated(): void {
    document.documentElement.lang = this.messages.languageTag;
    document.title = this.messages.title;
  }

  protected override render(): TemplateResult {
    const { other } = language;
    return html`
      <header>
        <h1><span class="wordmark" lang="zh-Hans">专名</span> <span lang="en">Zhuanming</span></h1>
        <p class="about"><strong>${this.messages.tagline}</strong> ${this.messages.privacy}</p>
        <nav>
          ${VIEW_NAMES.map(
            (view) =>
              html`<a href="#${view}" aria-current=${view === this.view && 'page'}
                >${this.messages.views[view]}</a
              >`,
          )}
        </nav>
        <button lang=${other.languageTag} @click=${() => language.switch()}>${other.languageName}</button>
      </header>
    `;
  }
}
