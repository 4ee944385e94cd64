import type { FirstResult } from '../protocol.ts';

/** A loaded library, as the stopwatch sees it. Each call goes from text to entities. */
export interface Subject {
  readonly engine: FirstResult['engine'];
  tag(text: string): Promise<unknown>;
  /** Its ways of tagging many texts, by name. The fastest counts. */
  bulk: Record<string, (texts: string[]) => Promise<unknown>>;
}
