import { labelColours } from './colours.ts';
import { emit, emitError, rectUnder, reportPointer, type EntityDetail, type MarkedEntity } from './events.ts';
import { checkEntities, type GivenEntity } from './given-entities.ts';
import { asShown } from './passages.ts';
import { tagShared } from './shared-tagger.ts';

const TAG_NAME = 'zhuanming-text';

const STYLES = `
  mark {
    margin-inline: 0.08em;
    padding: 0.08em 0.2em;
    border-bottom: 2px solid var(--zhuanming-line);
    border-radius: 0.25em 0.25em 0 0;
    background: var(--zhuanming-fill);
    color: inherit;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
  /* Generated, so that it is not copied with the text. The word joiner keeps it on its entity's line. */
  mark::after {
    content: '\\2060' attr(data-label);
    margin-inline-start: 0.35em;
    color: color-mix(in oklab, currentColor 55%, var(--zhuanming-line));
    font: 700 0.65em/1 system-ui, sans-serif;
    vertical-align: 0.12em;
    white-space: nowrap;
  }
`;

/** Lets a server, which has no DOM, import this module. */
const ElementBase: typeof HTMLElement = globalThis.HTMLElement ?? Object;

let sheet: CSSStyleSheet;

/** Shows its text with the entities marked and labelled. Its children stay as they are. */
export class ZhuanmingText extends ElementBase {
  static readonly observedAttributes = ['model'];

  readonly #root = this.attachShadow({ mode: 'open' });
  readonly #changes = new MutationObserver(() => this.#update());
  readonly #marked = new WeakMap<EventTarget, MarkedEntity>();
  #given: GivenEntity[] | undefined;
  #run: AbortController | undefined;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(document.createElement('slot'));
    reportPointer(this, (event) => this.#entityUnder(event));
    // A property that was set before the element was defined would hide the accessor.
    for (const property of ['entities', 'model'] as const) {
      if (!Object.hasOwn(this, property)) continue;
      const early = { [property]: this[property] };
      Reflect.deleteProperty(this, property);
      queueMicrotask(() => Object.assign(this, early));
    }
  }

  /** Built-in models' names or head files' URLs, with spaces between them. It mirrors the attribute. */
  get model(): string {
    return this.getAttribute('model') ?? '';
  }

  set model(model: string | undefined) {
    this.setAttribute('model', model ?? '');
  }

  /** Entities computed elsewhere. While they are set, no model runs. */
  get entities(): GivenEntity[] | undefined {
    return this.#given;
  }

  set entities(entities: GivenEntity[] | undefined) {
    this.#given = entities;
    this.#update();
  }

  connectedCallback(): void {
    this.#changes.observe(this, { childList: true, characterData: true, subtree: true });
    this.#update();
  }

  disconnectedCallback(): void {
    this.#changes.disconnect();
    this.#run?.abort();
  }

  attributeChangedCallback(): void {
    this.#update();
  }

  #update(): void {
    this.#run?.abort();
    if (!this.isConnected) return;
    const { signal } = (this.#run = new AbortController());
    this.#root.replaceChildren(document.createElement('slot'));
    // A task later, so that the script which made the change can still set entities or configure the tagger.
    setTimeout(() => {
      this.#mark(signal).catch((error: unknown) => signal.aborted || emitError(this, error));
    });
  }

  async #mark(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const text = this.textContent;
    const entities = this.#given ? checkEntities(this.#given, text) : await this.#tag(text, signal);
    signal.throwIfAborted();
    const content = document.createDocumentFragment();
    let reached = 0;
    for (const entity of entities) {
      content.append(text.slice(reached, entity.start), this.#markOf(entity));
      reached = entity.end;
    }
    content.append(text.slice(reached));
    this.#root.replaceChildren(content);
    emit(this, 'zhuanming-tagged', entities);
  }

  async #tag(text: string, signal: AbortSignal): Promise<MarkedEntity[]> {
    if (!text.trim()) return [];
    const shown = asShown(text, getComputedStyle(this));
    return (await tagShared([shown], this.model.match(/\S+/g) ?? undefined, signal))[0].entities;
  }

  #markOf(entity: MarkedEntity): HTMLElement {
    const mark = document.createElement('mark');
    const { fill, line } = labelColours(entity.label);
    mark.textContent = entity.text;
    mark.dataset.label = entity.label;
    mark.part.add('entity', entity.label.replace(/\s/g, '-'));
    mark.style.setProperty('--zhuanming-fill', fill);
    mark.style.setProperty('--zhuanming-line', line);
    this.#marked.set(mark, entity);
    return mark;
  }

  #entityUnder(event: MouseEvent): EntityDetail | undefined {
    const mark = event.composedPath()[0] as Element;
    const entity = this.#marked.get(mark);
    return (
      entity && { entity, rect: rectUnder(event, mark.getClientRects()) ?? mark.getBoundingClientRect() }
    );
  }
}

/** Does nothing on a server, or where another copy of the library came first. */
export function defineElement(): void {
  if (!globalThis.customElements || customElements.get(TAG_NAME)) return;
  sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  customElements.define(TAG_NAME, ZhuanmingText);
}

declare global {
  interface HTMLElementTagNameMap {
    [TAG_NAME]: ZhuanmingText;
  }
}
