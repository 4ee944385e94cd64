import { css } from 'lit';

export const appStyles = css`
  :host {
    box-sizing: border-box;
    display: flex;
    flex-direction: column;
    gap: 1.25rem;
    max-width: 84rem;
    min-height: 100dvh;
    margin-inline: auto;
    padding: 1.25rem clamp(0.75rem, 2.5vw, 2rem) 1.75rem;
  }
  main {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr) clamp(20rem, 31%, 25rem);
    gap: inherit;
  }
  zm-train,
  zm-library,
  .failure {
    grid-column: 1 / -1;
  }

  .text {
    container-type: inline-size;
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
  }
  .text:has(zm-editor:focus-within) {
    outline: 2px solid color-mix(in srgb, var(--focus) 70%, transparent);
    outline-offset: -1px;
  }
  zm-text-toolbar,
  .footer {
    padding: 0.65rem clamp(0.6rem, 2vw, 1.1rem);
  }
  zm-editor {
    /* The text and the list scroll by themselves; their length must not stretch the page. */
    contain: size;
    grid-area: 2 / 1;
    border-block: 1px solid var(--line);
  }
  zm-activity {
    z-index: 1;
    grid-area: 2 / 1;
    place-self: end center;
    width: min(32rem, 100% - 1.5rem);
    margin-bottom: 0.9rem;
    pointer-events: none;
  }
  .footer {
    display: flex;
    align-items: center;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0.25rem 0.75rem;
  }
  zm-status {
    margin-right: auto;
  }

  .results {
    display: flex;
    flex-direction: column;
  }
  zm-entity-list {
    contain: size;
    flex: auto;
    min-height: 16rem;
  }
  .results > * {
    padding: 0.9rem 1.1rem;
  }
  .results > * + * {
    border-top: 1px solid var(--line);
  }

  @media (max-width: 52rem) {
    :host {
      gap: 0.8rem;
      padding-top: 0.6rem;
    }
    main {
      grid-template: auto 1fr / minmax(0, 1fr);
    }
    .text {
      height: max(24rem, 64svh);
    }
    /* The labels and the way to check a sentence must be in reach of it. */
    .text:has(+ zm-review) {
      height: max(18rem, 48svh);
    }
    zm-entity-list {
      contain: none;
      min-height: 0;
      max-height: 26rem;
    }
  }
`;
