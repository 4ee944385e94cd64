import { css } from 'lit';

export const progressStyles = css`
  progress {
    width: 100%;
    height: 5px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    appearance: none;
    background: var(--line);
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress:not(:indeterminate)::-moz-progress-bar {
    background: var(--accent);
  }
  progress:indeterminate::-moz-progress-bar {
    background: none;
  }
  @media (prefers-reduced-motion: no-preference) {
    progress:indeterminate {
      background: linear-gradient(var(--accent) 0 0) 0 / 30% no-repeat var(--line);
      animation: sweep 1s ease-in-out infinite alternate;
    }
  }
  @keyframes sweep {
    to {
      background-position: 100%;
    }
  }
`;
