import type { Stretch } from '../../text/span.ts';

export const SINGLE_FIELDS = ['name', 'phone', 'email', 'degree'] as const;
export const LIST_FIELDS = ['schools', 'majors', 'companies', 'titles'] as const;
export const FIELDS = [...SINGLE_FIELDS, ...LIST_FIELDS];

export type Field = (typeof FIELDS)[number];

export interface Value {
  /** As the spreadsheet shows it, which may be tidier than the resume. */
  text: string;
  /** Where the resume says it. A typed value may be nowhere. */
  place?: Stretch;
}

/** A single field has at most one value. */
export type Fields = Record<Field, Value[]>;

export function isList(field: Field): boolean {
  return LIST_FIELDS.some((other) => other === field);
}

export function byField<T>(make: (field: Field) => T): Record<Field, T> {
  return Object.fromEntries(FIELDS.map((field) => [field, make(field)])) as Record<Field, T>;
}
