// What is stored, in IndexedDB and in backups alike.
import type { Key } from '../extract/redact/key.ts';
import type { Annotation } from '../train/annotation.ts';

/** Raise it with any change to these types, and migrate the older records in `database.ts` and `backup.ts`. */
export const FORMAT_VERSION = 1;

export const USES = ['train', 'dev', 'unused'] as const;

export interface DocumentRecord {
  /** Empty until the user gives one. */
  name: string;
  /** In milliseconds since 1970. */
  edited: number;
  annotation: Annotation;
  /** What training does with its checked sentences. */
  use: (typeof USES)[number];
  /** Labels that the user says it marks only in part, whatever its sentences say. */
  partial: string[];
}

export interface HeadRecord {
  name: string;
  created: number;
  labels: string[];
  /** The id of its backbone. */
  backbone: string;
  /** `unfinished` is the best so far of a run that has not ended; `undecided` awaits "keep" or "roll back". */
  state: 'unfinished' | 'undecided' | 'kept';
  /** The head file. */
  bytes: Uint8Array;
}

export interface KeyRecord {
  name: string;
  created: number;
  entries: Key;
}

export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
