import type { Marked, Span } from '../text/span.ts';

export interface ScoredSpan extends Span {
  score?: number;
}

/** One record of a file. */
export interface Entry extends Marked<ScoredSpan> {
  /** Whether a person gave its entities. Plain text and a model's output are not checked. */
  checked?: boolean;
  file?: string;
}

export interface Source {
  name: string;
  bytes: Uint8Array;
  /** The `.ann` beside a brat text. */
  annotations?: Uint8Array;
}

export interface ReadOptions {
  /** A table's column, by its heading or its number from 1. By default rows are read whole. */
  column?: string;
  /** In a document, a table's row becomes one line, with tabs between its cells. By default each cell is a line. */
  keepRows?: boolean;
  /** A text file is taken as it stands, even if it is CSV or JSON, and a sheet's rows keep their empty cells. */
  verbatim?: boolean;
}

/** What a reader finds. */
export interface Reading {
  format: string;
  entries: Entry[];
  /** A table's headings, if it has several columns. */
  columns?: string[];
}

export interface Contents extends Reading {
  /** What was wrong, where, and how it was settled. */
  problems: string[];
}

export interface Problem {
  /** Such as "line 6". */
  place?: string;
  fault: string;
  /** What was done about it. */
  outcome: string;
}

export type Report = (problem: Problem) => void;

export type Entries = AsyncIterable<Entry> | Iterable<Entry>;

/** Gives the file piece by piece, as far as its format allows. */
export type Writer = (entries: Entries, report: Report) => AsyncGenerator<string | Uint8Array>;
