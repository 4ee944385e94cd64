import { css } from 'lit';

export const bannerStyles = css`
  :host {
    display: contents;
  }
  .banner {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 1rem;
    padding: 0.6rem 1rem;
    border: 1px solid var(--line);
    border-radius: 0.8rem;
    background: var(--card);
  }
  .banner.failure {
    border-color: var(--accent);
  }
`;
