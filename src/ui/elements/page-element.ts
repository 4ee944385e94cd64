import { css, type CSSResultGroup, LitElement } from 'lit';
import type { Messages } from '../locale/en.ts';
import { language } from '../locale/language.ts';

/** What the page's elements share: the language, events and the look of the basic controls. */
export class PageElement extends LitElement {
  static override styles: CSSResultGroup = css`
    * {
      box-sizing: border-box;
    }
    :focus-visible {
      outline: 2px solid var(--focus);
      outline-offset: 2px;
    }
    h1,
    h2,
    h3,
    p {
      margin: 0;
    }
    h2,
    h3 {
      font: inherit;
      font-weight: 650;
    }
    button {
      min-height: 2rem;
      padding: 0 0.8rem;
      border: 1px solid var(--line);
      border-radius: 1rem;
      background: none;
      color: inherit;
      font: inherit;
      white-space: nowrap;
      cursor: pointer;
    }
    button:enabled:hover {
      border-color: var(--muted);
    }
    button:disabled {
      opacity: 0.45;
      cursor: default;
    }
    button.primary {
      border-color: transparent;
      background: var(--accent);
      color: var(--on-accent);
      font-weight: 600;
    }
    input,
    select {
      accent-color: var(--accent);
      font: inherit;
    }
    input:is([type='text'], [type='number']),
    select {
      min-width: 0;
      min-height: 2rem;
      padding: 0 0.6rem;
      border: 1px solid var(--line);
      border-radius: 0.5rem;
      background: var(--card);
      color: inherit;
      text-overflow: ellipsis;
    }
    ::placeholder {
      color: var(--muted);
    }
    a {
      color: var(--accent);
    }
    [hidden] {
      display: none !important;
    }
    .card {
      border: 1px solid var(--line);
      border-radius: 1rem;
      background: var(--card);
      box-shadow: var(--shadow);
    }
    .row {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 0.4rem;
    }
    .failure b {
      color: var(--accent);
    }
    .chip {
      padding: 0.1rem 0.4rem;
      border-radius: 0.3rem;
      background: var(--label-fill);
      color: var(--label-text);
      font-size: 0.6875rem;
      overflow-wrap: anywhere;
    }
    .hint {
      color: var(--muted);
      font-size: 0.78rem;
    }
    .heading {
      display: flex;
      align-items: baseline;
      justify-content: space-between;
      gap: 1rem;
    }
    /* Takes the label's --hue from the same element. */
    .labelled {
      --label-fill: oklch(var(--label-tint) var(--hue));
      --label-stroke: oklch(var(--label-line) var(--hue));
      --label-text: oklch(var(--label-ink) var(--hue));
    }
    .visually-hidden {
      position: absolute;
      width: 1px;
      height: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  `;

  protected get messages(): Messages {
    return language.messages;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    language.addEventListener('change', this.onLanguageChange);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    language.removeEventListener('change', this.onLanguageChange);
  }

  protected emit(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  private readonly onLanguageChange = (): void => this.requestUpdate();
}
