import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Tagger, TagProgress } from '../../tagger/types.ts';
import type { Document, Entity } from '../../text/span.ts';
import { formatError } from '../format.ts';
import { type EntityGroup, groupEntities } from '../groups.ts';
import { type ModelChoice, shownLabel } from '../models.ts';

/** The pause in typing that starts a run. */
const TYPING_PAUSE_MS = 60;
/** Partial results are shown in steps, since each step regroups every entity. */
const PARTIAL_RESULTS_MS = 250;

/** The text to tag, and the place where its entities are shown. */
export interface TaggedText {
  readonly text: string;
  readonly composing: boolean;
  readonly entities: Entity[];
  /** Replaces the entities from `from` up to `to`, or to the text's end. */
  showEntities(entities: Entity[], from: number, to?: number): void;
}

export interface TaggingSources {
  target(): TaggedText;
  /** Nothing, while no model is ready. */
  model(): { tagger: Pick<Tagger, 'tag'>; choice: ModelChoice } | undefined;
}

export type TaggingState =
  | { phase: 'waiting' }
  | { phase: 'running' | 'stopped'; fraction: number }
  | { phase: 'done'; document: Document<Entity> }
  | { phase: 'failed'; cause: string };

/** One pass over one version of the text. */
interface Run {
  abort: AbortController;
  length: number;
  /** The offset up to which results are on the screen. */
  shown: number;
  unshown: Pick<TagProgress, 'done' | 'entities'>;
  timer: ReturnType<typeof setInterval>;
}

/** Keeps a text's entities up to date. Only the newest run can show anything. */
export class TaggingController implements ReactiveController {
  state: TaggingState = { phase: 'waiting' };
  groups: EntityGroup[] = [];
  /** The last run that finished. It outlasts an edit, so that what reports on it does not blink. */
  last?: { milliseconds: number; foundNothing: boolean };
  private run?: Run;
  private pause?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly sources: TaggingSources,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.endRun();
  }

  /** Call this as soon as the text or the model changes: a result for the old one must not land. */
  invalidate(): void {
    this.endRun();
    this.pause = setTimeout(() => void this.start(), TYPING_PAUSE_MS);
    this.state = { phase: 'waiting' };
    this.host.requestUpdate();
  }

  /** Keeps what has been found so far, and clears the rest of the text. */
  stop(): void {
    const { run } = this;
    if (!run) return;
    this.endRun();
    this.sources.target().showEntities(run.unshown.entities, run.shown);
    this.enter({ phase: 'stopped', fraction: run.unshown.done / run.length });
  }

  async start(): Promise<void> {
    this.endRun();
    const target = this.sources.target();
    // Half-typed pinyin is not worth tagging, and redrawing around it can break the composition.
    // It is asked again after a pause, because Android may end one without any event.
    if (target.composing) return this.invalidate();
    const model = this.sources.model();
    if (!model) return this.enter({ phase: 'waiting' });

    const { text } = target;
    const relabel = (entity: Entity): Entity => ({
      ...entity,
      label: shownLabel(entity.label, model.choice),
    });
    const run = this.beginRun(text.length);
    const began = performance.now();
    try {
      const result = await model.tagger.tag(text, {
        signal: run.abort.signal,
        onProgress: ({ done, entities }) => {
          run.unshown.done = done;
          for (const entity of entities) run.unshown.entities.push(relabel(entity));
        },
      });
      if (run !== this.run) return;
      this.endRun();
      this.last = {
        milliseconds: performance.now() - began,
        foundNothing: !result.entities.length && /\S/.test(text),
      };
      const entities = result.entities.map(relabel);
      target.showEntities(entities, 0);
      this.enter({ phase: 'done', document: { text, entities } });
    } catch (error) {
      if (run.abort.signal.aborted) return;
      this.endRun();
      this.enter({ phase: 'failed', cause: formatError(error) });
    }
  }

  private beginRun(length: number): Run {
    const run: Run = {
      abort: new AbortController(),
      length,
      shown: 0,
      unshown: { done: 0, entities: [] },
      timer: setInterval(() => this.showPartial(run), PARTIAL_RESULTS_MS),
    };
    this.enter({ phase: 'running', fraction: 0 });
    return (this.run = run);
  }

  private showPartial(run: Run): void {
    const { done, entities } = run.unshown;
    if (done === run.shown) return;
    this.sources.target().showEntities(entities, run.shown, done);
    run.shown = done;
    run.unshown.entities = [];
    this.enter({ phase: 'running', fraction: done / run.length });
  }

  private endRun(): void {
    clearTimeout(this.pause);
    clearInterval(this.run?.timer);
    this.run?.abort.abort();
    this.run = undefined;
  }

  private enter(state: TaggingState): void {
    this.state = state;
    this.groups = groupEntities(this.sources.target().entities);
    this.host.requestUpdate();
  }
}
