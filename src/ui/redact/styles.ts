import { css } from 'lit';

/** A card that holds a text between a bar above and a bar below. */
export const paneCardStyles = css`
  .card {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }
  .bar {
    justify-content: space-between;
    gap: 0.4rem 0.75rem;
    min-height: 3.3rem;
    padding: 0.65rem clamp(0.7rem, 2vw, 1.25rem);
  }
  .bar > p {
    flex: 1 1 12rem;
    overflow-wrap: anywhere;
  }
  zm-pane,
  zm-marked-pane {
    flex: 1;
    min-height: 10rem;
    border-block: 1px solid var(--line);
  }
  h2 .step {
    display: inline-block;
    width: 1.5em;
    margin-right: 0.35rem;
    border-radius: 50%;
    background: var(--well);
    text-align: center;
  }
`;
