export type { EngineInfo } from '../model/ops.ts';
export type { Document, Entity, Span } from '../text/span.ts';
export type * from './types.ts';
