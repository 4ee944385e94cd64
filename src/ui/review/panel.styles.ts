import { css } from 'lit';

export const panelStyles = css`
  :host {
    display: flex;
    flex-direction: column;
  }
  section {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5rem;
    padding: 0.8rem 1.1rem;
  }
  section + section {
    border-top: 1px solid var(--line);
  }
  button {
    display: inline-flex;
    align-items: center;
    gap: 0.35rem;
    padding-inline: 0.55rem;
    border-radius: 0.5rem;
    font-size: 0.8125rem;
  }
  button.labelled {
    max-width: 100%;
    border-color: transparent;
    background: var(--label-fill);
    color: var(--label-text);
    font-weight: 600;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  button.labelled[aria-pressed='true'] {
    border-color: var(--label-text);
  }
  button.offer {
    border: 2px dashed var(--focus);
  }
  kbd {
    min-width: 1.15rem;
    padding: 0 0.25rem;
    border: 1px solid color-mix(in srgb, currentColor 45%, transparent);
    border-radius: 0.25rem;
    font: inherit;
    font-size: 0.6875rem;
    font-weight: 400;
    text-align: center;
    text-transform: capitalize;
  }
  form {
    display: flex;
    flex: 1 0 9rem;
  }
  input {
    width: 100%;
  }
  .keys {
    gap: 0.25rem 0.8rem;
  }
  .keys kbd {
    display: inline-block;
    margin-right: 0.15rem;
  }
  .selection {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .queue {
    flex: auto;
    grid-template-rows: auto minmax(0, 1fr) auto;
  }
  ol {
    contain: size;
    min-height: 8rem;
    margin: 0 -0.5rem;
    padding: 3px;
    overflow: auto;
    list-style: none;
    scrollbar-width: thin;
  }
  li button {
    width: 100%;
    border-color: transparent;
    font-size: 0.875rem;
  }
  li button[aria-current='true'] {
    background: var(--well);
  }
  li .selection {
    flex: 1;
    text-align: left;
  }
  @media (hover: none) {
    kbd,
    .keys {
      display: none;
    }
  }
`;
