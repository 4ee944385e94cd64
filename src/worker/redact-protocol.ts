import type { Detail } from '../extract/redact/details.ts';
import type { Known } from '../extract/redact/find.ts';
import type { OpenRequest } from './protocol.ts';

export interface RedactService {
  open(id: number, request: Pick<OpenRequest, 'engine' | 'locations'>): Promise<void>;
  /** Its progress is the share that is done. */
  find(id: number, text: string, known: Known): Promise<Detail[]>;
  cancel(id: number): void;
}
