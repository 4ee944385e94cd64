import type { TaggerOptions } from '../tagger/types.ts';
import type { Entity } from '../text/span.ts';
import { emit, emitError, reportPointer, type MarkedEntity } from './events.ts';
import { nearestFirst } from './geometry.ts';
import { checkEntities, type GivenEntity } from './given-entities.ts';
import { Painter, type Mark } from './painter.ts';
import { allPieces, passagesOf, slicer, type Passage } from './passages.ts';
import { tagShared } from './shared-tagger.ts';

export interface HighlightOptions extends Pick<TaggerOptions, 'model' | 'signal'> {
  /** Entities computed elsewhere, with offsets into the element's `textContent`. No model then runs. */
  entities?: GivenEntity[];
}

export interface Highlighting {
  /** Resolves when all the text has been marked for the first time, or on a stop before that. */
  readonly ready: Promise<void>;
  /** Those that are marked now, in order. */
  readonly entities: MarkedEntity[];
  /** Removes the marks, and stops following changes. */
  stop(): void;
}

/** Characters in one call to the tagger: about a screenful, so that a scroll is answered soon. */
const TURN_LENGTH = 600;
/** A page that changes all the time is read no more often than this. */
const REREAD_DELAY_MS = 100;

/** Marks the entities in `element` without changing the DOM, and keeps them up to date. */
export function highlight(element: HTMLElement, options: HighlightOptions = {}): Highlighting {
  if (element?.nodeType !== Node.ELEMENT_NODE) throw new TypeError('highlight() takes an element.');
  if (!CSS.highlights)
    throw new Error('This browser lacks the CSS Custom Highlight API. Update it, or use <zhuanming-text>.');
  return new LiveHighlighting(element, options);
}

class LiveHighlighting implements Highlighting {
  readonly ready: Promise<void>;
  private readonly life = new AbortController();
  private readonly painter: Painter;
  private readonly given: MarkedEntity[] | undefined;
  /** By a passage's text, so that only the passages that change are tagged again. */
  private known = new Map<string, Entity[]>();
  /** Nearest to the viewport first, while `sorted` holds. */
  private waiting: (Passage & { distance?: number })[] = [];
  private sorted = false;
  /** Tagged, but out of view. A browser goes through every mark when any is added, so these are added in bulk. */
  private unpainted: Passage[] = [];
  private paintedCount = 0;
  private changed = true;
  private working = false;

  constructor(
    private readonly element: HTMLElement,
    private readonly options: HighlightOptions,
  ) {
    this.painter = new Painter(element);
    this.given = options.entities && checkEntities(options.entities, element.textContent);
    this.follow();
    options.signal?.addEventListener('abort', () => this.stop(), { signal: this.life.signal });
    if (options.signal?.aborted) this.stop();
    this.ready = this.work(0);
    // The failure is an event too, so nobody has to await this.
    this.ready.catch(() => undefined);
  }

  get entities(): MarkedEntity[] {
    return this.painter.entities.toSorted((a, b) => a.start - b.start);
  }

  stop(): void {
    this.life.abort();
    this.painter.clear();
  }

  private follow(): void {
    const { element, life } = this;
    const change = (): void => {
      this.changed = true;
      if (!this.working) this.work(REREAD_DELAY_MS).catch(() => undefined);
    };
    const mutations = new MutationObserver(change);
    const attributeFilter = ['class', 'style', 'hidden', 'open'];
    mutations.observe(element, { subtree: true, childList: true, characterData: true, attributeFilter });
    // Text also appears when an ancestor is shown or a media query turns. The first report is no change.
    let reports = 0;
    const hidden = !element.checkVisibility();
    const sizes = new ResizeObserver(() => (reports++ || hidden) && change());
    sizes.observe(element);
    life.signal.addEventListener('abort', () => [mutations, sizes].forEach((each) => each.disconnect()));
    const scroll = (): void => {
      this.sorted = false;
      this.paintTagged();
    };
    addEventListener('scroll', scroll, { capture: true, signal: life.signal });
    reportPointer(element, (event) => this.painter.entityUnder(event), life.signal);
  }

  private async work(delay: number): Promise<void> {
    const { signal } = this.life;
    this.working = true;
    try {
      while (this.changed || this.waiting.length) {
        if (this.changed) {
          await new Promise((resolve) => setTimeout(resolve, delay));
          signal.throwIfAborted();
          this.read();
          delay = REREAD_DELAY_MS;
        }
        if (this.waiting.length) await this.tagNearest();
      }
      emit(this.element, 'zhuanming-tagged', this.entities);
    } catch (error) {
      if (signal.aborted) return;
      // Otherwise each later change would start the same failing download.
      this.stop();
      emitError(this.element, error);
      throw error;
    } finally {
      this.working = false;
    }
  }

  private read(): void {
    this.changed = this.sorted = false;
    this.painter.clear();
    if (this.given) return this.paintGiven(this.given);
    const earlier = this.known;
    this.known = new Map();
    this.waiting = [];
    this.unpainted = [];
    this.paintedCount = 0;
    for (const passage of passagesOf(this.element)) {
      const entities = earlier.get(passage.text);
      if (entities) this.known.set(passage.text, entities);
      (entities ? this.unpainted : this.waiting).push(passage);
    }
    this.paintTagged();
  }

  private async tagNearest(): Promise<void> {
    if (!this.sorted) this.waiting = nearestFirst(this.waiting);
    this.sorted = true;
    let length = 0;
    const last = this.waiting.findIndex(({ text }) => (length += text.length) >= TURN_LENGTH);
    const passages = this.waiting.splice(0, last < 0 ? Infinity : last + 1);
    const texts = passages.map(({ text }) => text);
    const documents = await tagShared(texts, this.options.model, this.life.signal);
    this.life.signal.throwIfAborted();
    texts.forEach((text, i) => this.known.set(text, documents[i].entities));
    this.unpainted.push(...passages);
    const isNear = !this.sorted || passages.some(({ distance = 0 }) => distance < innerHeight);
    if (isNear || !this.waiting.length || this.unpainted.length >= this.paintedCount) this.paintTagged();
  }

  private paintTagged(): void {
    this.paintedCount += this.unpainted.length;
    for (const passage of this.unpainted.splice(0)) this.paint(passage, this.known.get(passage.text) ?? []);
  }

  private paint({ pieces }: Passage, entities: Entity[]): void {
    const slice = slicer(pieces);
    this.painter.paint(
      entities.map((entity): Mark => {
        const held = slice(entity.start, entity.end);
        const last = held[held.length - 1];
        return {
          entity: { ...entity, start: held[0].start, end: last.start + last.text.length },
          pieces: held,
        };
      }),
    );
  }

  /** After a change, those whose offsets no longer cover their text are left out. */
  private paintGiven(entities: MarkedEntity[]): void {
    const [text, slice] = [this.element.textContent, slicer(allPieces(this.element))];
    for (const entity of entities) {
      if (text.startsWith(entity.text, entity.start))
        this.painter.paint([{ entity, pieces: slice(entity.start, entity.end) }]);
    }
  }
}
