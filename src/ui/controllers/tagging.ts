import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { ScoredSentence, Tagger, TagOptions, TagProgress } from '../../tagger/types.ts';
import type { Entity, Stretch } from '../../text/span.ts';
import { formatError } from '../format.ts';
import { type EntityGroup, groupEntities } from '../groups.ts';
import { type ModelChoice, shownLabel } from '../models.ts';

/** The pause in typing that starts a run. */
const TYPING_PAUSE_MS = 60;
/** Partial results are shown in steps, since each step regroups every entity. */
const PARTIAL_RESULTS_MS = 250;
/** The context read on each side of the part in view, when that is tagged out of turn. */
const PREVIEW_MARGIN = 80;

/** The text to tag, and the place where its entities are shown. */
export interface TaggedText {
  readonly textToTag: string;
  readonly visible: Stretch;
  readonly composing: boolean;
  readonly entities: Entity[];
  /** Replaces the entities from `from` up to `to`, or to the text's end. */
  showEntities(entities: Entity[], from: number, to?: number): void;
}

export interface TaggingSources {
  target(): TaggedText;
  /** Nothing, while no model is ready. */
  model(): { tagger: Pick<Tagger, 'tag'>; choice: ModelChoice; provisional?: boolean } | undefined;
}

export type TaggingState =
  | { phase: 'waiting' }
  | { phase: 'running' | 'stopped'; fraction: number }
  | { phase: 'done' }
  | { phase: 'failed'; cause: string };

/** One pass over one version of the text. */
interface Run {
  abort: AbortController;
  text: string;
  tag: (text: string, options: TagOptions) => Promise<Entity[]>;
  /** The part in view that was last tagged out of turn. */
  preview?: Stretch & { abort: AbortController };
  /** The offset up to which results are on the screen. */
  shown: number;
  unshown: Pick<TagProgress, 'done' | 'entities'>;
  timer: ReturnType<typeof setInterval>;
}

/** Keeps a text's entities up to date. Only the newest run can show anything. */
export class TaggingController implements ReactiveController {
  state: TaggingState = { phase: 'waiting' };
  /** Those of the present text that have been tagged. Checked ones are not among them. */
  sentences: ScoredSentence[] = [];
  /** The last run that finished. It outlasts an edit, so that what reports on it does not blink. */
  last?: { milliseconds: number; foundNothing: boolean };
  /** Whether any of the entities shown may be a stand-in's. They are never done, and no sentence can be checked by them. */
  provisional = false;
  private grouped: EntityGroup[] | undefined = [];
  private run?: Run;
  private pause?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly sources: TaggingSources,
  ) {
    host.addController(this);
  }

  /** Made only when asked for, which the review view never does. */
  get groups(): EntityGroup[] {
    return (this.grouped ??= groupEntities(this.sources.target().entities));
  }

  hostDisconnected(): void {
    this.endRun();
  }

  /** Call this as soon as the text or the model changes: a result for the old one must not land. */
  invalidate(): void {
    this.endRun();
    this.pause = setTimeout(() => void this.start(), TYPING_PAUSE_MS);
    this.state = { phase: 'waiting' };
    this.sentences = [];
    this.host.requestUpdate();
  }

  /** Call this when the user has corrected an entity. */
  regroup(): void {
    this.enter(this.state);
  }

  /** Keeps what has been found so far, and clears the rest of the text. */
  stop(): void {
    const { run } = this;
    if (!run) return;
    this.endRun();
    this.sources.target().showEntities(run.unshown.entities, run.shown);
    this.enter({ phase: 'stopped', fraction: run.unshown.done / run.text.length });
  }

  async start(): Promise<void> {
    this.endRun();
    const target = this.sources.target();
    // Half-typed pinyin is not worth tagging, and redrawing around it can break the composition.
    // It is asked again after a pause, because Android may end one without any event.
    if (target.composing) return this.invalidate();
    const model = this.sources.model();
    if (!model) return this.enter({ phase: 'waiting' });

    const text = target.textToTag;
    const relabel = (entity: Entity): Entity => ({
      ...entity,
      label: shownLabel(entity.label, model.choice),
    });
    const run = this.beginRun(text, async (part, options) =>
      (await model.tagger.tag(part, options)).entities.map(relabel),
    );
    const scored: ScoredSentence[] = [];
    this.sentences = model.provisional ? [] : scored;
    this.provisional ||= Boolean(model.provisional);
    const began = performance.now();
    try {
      const entities = await run.tag(text, {
        signal: run.abort.signal,
        onProgress: ({ done, entities, sentences }) => {
          run.unshown.done = done;
          for (const sentence of sentences) scored.push(sentence);
          for (const entity of entities) run.unshown.entities.push(relabel(entity));
        },
      });
      if (run !== this.run) return;
      this.endRun();
      this.last = {
        milliseconds: performance.now() - began,
        foundNothing: !entities.length && /\S/.test(text),
      };
      target.showEntities(entities, 0);
      this.provisional = Boolean(model.provisional);
      this.enter({ phase: this.provisional ? 'waiting' : 'done' });
    } catch (error) {
      if (run.abort.signal.aborted) return;
      this.endRun();
      this.enter({ phase: 'failed', cause: formatError(error) });
    }
  }

  private beginRun(text: string, tag: Run['tag']): Run {
    const run: Run = {
      abort: new AbortController(),
      text,
      tag,
      shown: 0,
      unshown: { done: 0, entities: [] },
      timer: setInterval(() => {
        this.showPartial(run);
        this.preview(run);
      }, PARTIAL_RESULTS_MS),
    };
    // The groups stay until this run shows something.
    this.state = { phase: 'running', fraction: 0 };
    this.host.requestUpdate();
    return (this.run = run);
  }

  private showPartial(run: Run): void {
    const { done, entities } = run.unshown;
    if (done === run.shown) return;
    this.sources.target().showEntities(entities, run.shown, done);
    run.shown = done;
    run.unshown.entities = [];
    this.enter({ phase: 'running', fraction: done / run.text.length });
  }

  /** Tags the part in view, if the run has far to go before it gets there. */
  private preview(run: Run): void {
    const target = this.sources.target();
    const { start, end } = target.visible;
    const { preview } = run;
    if (start <= run.shown + PREVIEW_MARGIN || (preview && preview.start <= start && end <= preview.end))
      return;
    preview?.abort.abort();
    const abort = new AbortController();
    run.preview = { start, end, abort };
    const from = start - PREVIEW_MARGIN;
    const show = (found: Entity[]): void => {
      const entities = found
        .map((entity) => ({ ...entity, start: from + entity.start, end: from + entity.end }))
        .filter((entity) => entity.end > start && entity.start < end);
      if (run === this.run && start >= run.shown) target.showEntities(entities, start, end);
    };
    // If it fails, so will the run, which reports it.
    run.tag(run.text.slice(from, end + PREVIEW_MARGIN), { signal: abort.signal }).then(show, () => undefined);
  }

  private endRun(): void {
    clearTimeout(this.pause);
    clearInterval(this.run?.timer);
    this.run?.abort.abort();
    this.run?.preview?.abort.abort();
    this.run = undefined;
  }

  private enter(state: TaggingState): void {
    this.state = state;
    this.grouped = undefined;
    this.host.requestUpdate();
  }
}
