import { css } from 'lit';

export const ROW_HEIGHT = 38;

export const entityListStyles = css`
  :host {
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 0.4rem;
    min-height: 0;
  }
  .total {
    margin-left: 0.25rem;
    color: var(--muted);
    font-weight: 400;
  }
  [role='listbox'] {
    flex: auto;
    min-height: 0;
    margin-inline: -0.5rem;
    overflow-y: auto;
    outline: none;
    scrollbar-width: thin;
  }
  .rows {
    position: relative;
  }
  [role='option'] {
    position: absolute;
    display: flex;
    align-items: center;
    gap: 0.5rem;
    width: 100%;
    height: ${ROW_HEIGHT}px;
    padding-inline: 0.5rem;
    border-radius: 0.5rem;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
    cursor: pointer;
    user-select: none;
  }
  [role='option']:hover,
  [aria-selected='true'] {
    background: var(--well);
  }
  :focus-visible .active {
    outline: 2px solid var(--focus);
    outline-offset: -2px;
  }
  .label {
    flex: none;
    min-width: 2.9rem;
    max-width: 6rem;
    padding: 0.12rem 0.3rem;
    border-radius: 0.3rem;
    background: var(--label-fill);
    color: var(--label-text);
    font-size: 0.6875rem;
    text-align: center;
  }
  .label,
  .text {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .text {
    font-size: 0.9375rem;
  }
  .count {
    margin-right: auto;
  }
  .meter {
    flex: none;
    width: 2rem;
    height: 4px;
    border-radius: 2px;
    background: linear-gradient(to right, var(--label-stroke) var(--score), var(--line) 0);
  }
  .score {
    flex: none;
    min-width: 2.2rem;
    text-align: right;
  }
  .empty {
    margin: auto;
    padding: 1.5rem 1rem;
    color: var(--muted);
    text-align: center;
    text-wrap: balance;
  }
  #hint {
    margin: -0.4rem -1.1rem 0;
    padding: 0.7rem 1.1rem 0;
    border-top: 1px solid var(--line);
  }
`;
