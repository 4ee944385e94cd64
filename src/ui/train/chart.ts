import { css, html, svg, type TemplateResult } from 'lit';
import type { Point } from './log.ts';

export const chartStyles = css`
  figure {
    display: grid;
    flex: 1 1 14rem;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.3rem 0.4rem;
    margin: 0;
    font-variant-numeric: tabular-nums;
  }
  figcaption {
    grid-column: 1 / -1;
  }
  .scale {
    display: grid;
    align-content: space-between;
    text-align: right;
  }
  svg {
    width: 100%;
    height: 6.5rem;
    overflow: visible;
    border-radius: 0.4rem;
    background: var(--well);
  }
  path {
    fill: none;
    stroke: var(--accent);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 2;
    vector-effect: non-scaling-stroke;
  }
  path.dots {
    stroke-width: 7;
  }
`;

interface Chart {
  title: string;
  points: Point[];
  range: [low: number, high: number];
  digits: number;
  dots?: boolean;
}

/** One curve over the course of training. Its caption gives the latest value, for those who cannot see it. */
export function chart({ title, points, range: [low, high], digits, dots }: Chart): TemplateResult {
  const places = points.map(([x, y]) => `${2 + 96 * x} ${96 - (92 * (y - low)) / (high - low)}`);
  return html`
    <figure>
      <figcaption class="heading">
        <span>${title}</span> <b>${points.at(-1)?.[1].toFixed(digits)}</b>
      </figcaption>
      <div class="scale hint" aria-hidden="true"><span>${high}</span><span>${low}</span></div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path d=${places.length ? `M${places.join('L')}` : ''} />
        ${dots ? svg`<path class="dots" d=${places.map((place) => `M${place}h0`).join('')} />` : ''}
      </svg>
    </figure>
  `;
}
