import { css } from 'lit';

/** For the views that are forms and tables. */
export const sheetStyles = css`
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.6rem;
    padding: 1rem 1.25rem;
  }
  section + section {
    border-top: 1px solid var(--line);
  }
  .heading {
    flex-wrap: wrap;
    gap: 0.4rem 1rem;
  }
  .scrolls {
    overflow: auto;
    scrollbar-width: thin;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 0.35rem 0.5rem;
    border-bottom: 1px solid var(--line);
    font-weight: 400;
    text-align: right;
    white-space: nowrap;
  }
  tbody tr:last-child > * {
    border-bottom: 0;
  }
  :is(th, td):first-child {
    padding-left: 0;
    text-align: left;
  }
  thead th {
    color: var(--muted);
    font-size: 0.78rem;
  }
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .failure {
    overflow-wrap: anywhere;
  }
`;
