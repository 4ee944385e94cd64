export type { EngineInfo } from '../model/ops.ts';
export type { Document, Entity, Span, Term } from '../text/span.ts';
export type * from './types.ts';
