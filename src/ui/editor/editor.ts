import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { Compartment, EditorState, type Extension, Text } from '@codemirror/state';
import { EditorView, keymap, placeholder, type ViewUpdate } from '@codemirror/view';
import { customElement, property } from 'lit/decorators.js';
import type { Document, Entity, Stretch } from '../../text/span.ts';
import type { Annotation } from '../../train/annotation.ts';
import type { TaggedText } from '../controllers/tagging.ts';
import { PageElement } from '../elements/page-element.ts';
import { groupKey } from '../groups.ts';
import type { LabelNames } from '../labels.ts';
import { entitiesIn, entityField, replaceEntities } from './entity-field.ts';
import { highlights, highlightStyle } from './highlights.ts';
import { annotationIn, reviewField, reviewOf, textOf, uncheckedText } from './review-field.ts';
import { editorStyles } from './styles.ts';

export interface Edit {
  /** Builds the annotation as it now is. */
  annotation: () => Annotation;
  /** Whether the model has anything new to read. */
  needsTagging: boolean;
  /** Whether it replaced the whole of a text that had corrections. */
  wipesWork: boolean;
}

/** The text with its highlights and corrections. Fires `edit` with an `Edit` at each change to either. */
@customElement('zm-editor')
export class Editor extends PageElement implements TaggedText {
  static override styles = [PageElement.styles, editorStyles];

  @property({ attribute: false }) names!: LabelNames;
  @property({ attribute: false }) hiddenLabels: ReadonlySet<string> = new Set();

  view!: EditorView;
  private mode: Extension = [];
  private readonly modeSlot = new Compartment();
  private readonly appearance = new Compartment();

  get textToTag(): string {
    return uncheckedText(this.view.state);
  }

  get visible(): Stretch {
    const { left, top, right, bottom } = this.view.scrollDOM.getBoundingClientRect();
    return {
      start: this.view.posAtCoords({ x: left, y: top }, false),
      end: this.view.posAtCoords({ x: right, y: bottom }, false),
    };
  }

  get composing(): boolean {
    return this.view.composing;
  }

  get entities(): Entity[] {
    return entitiesIn(this.view.state);
  }

  get document(): Document<Entity> {
    return { text: textOf(this.view.state.doc), entities: this.entities };
  }

  showEntities(entities: Entity[], from: number, to = this.view.state.doc.length): void {
    this.view.dispatch({ effects: replaceEntities.of({ entities, from, to }) });
  }

  /** Shows another document, with a new undo history. */
  open(annotation: Annotation): void {
    const extensions = [
      this.modeSlot.of(this.mode),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      reviewOf(annotation),
      entityField,
      highlights,
      this.appearance.of(this.appearanceNow()),
      EditorView.updateListener.of((update) => this.announce(update)),
    ];
    // Given a string, CodeMirror would drop each \r, and so shift the offsets.
    this.view.setState(EditorState.create({ doc: Text.of(annotation.text.split('\n')), extensions }));
    this.view.dispatch({ scrollIntoView: true });
  }

  /** What a view adds to the editor, for this document and later ones. */
  setMode(mode: Extension): void {
    this.view.dispatch({ effects: this.modeSlot.reconfigure((this.mode = mode)) });
  }

  /** Selects one of a group's mentions and scrolls to it. The focus stays where it is. */
  reveal(key: string, mention: number): void {
    const entity = this.entities.filter((candidate) => groupKey(candidate) === key).at(mention);
    if (!entity) return;
    this.view.dispatch({
      selection: { anchor: entity.start, head: entity.end },
      effects: EditorView.scrollIntoView(entity.start, { yMargin: 96 }),
    });
  }

  override focus(): void {
    this.view.focus();
  }

  protected override firstUpdated(): void {
    const extensions = [EditorView.editable.of(false), reviewField, entityField, this.appearance.of([])];
    this.view = new EditorView({ extensions, parent: this.renderRoot });
  }

  protected override updated(): void {
    this.view.dispatch({ effects: this.appearance.reconfigure(this.appearanceNow()) });
  }

  private announce({ state, startState, docChanged, changes }: ViewUpdate): void {
    const [review, before] = [state.field(reviewField), startState.field(reviewField)];
    if (!docChanged && review === before) return;
    const needsTagging = docChanged || review.checked.size < before.checked.size;
    const hadWork = before.entities.size + before.rejected.size + before.checked.size > 0;
    let replacesAll = false;
    changes.iterChangedRanges((from, to) => (replacesAll ||= to - from === startState.doc.length));
    this.emit('edit', {
      annotation: () => annotationIn(state),
      needsTagging,
      wipesWork: hadWork && replacesAll,
    } satisfies Edit);
  }

  private appearanceNow(): Extension {
    return [
      highlightStyle.of({ names: this.names, hiddenLabels: this.hiddenLabels }),
      placeholder(this.messages.placeholder),
      EditorView.contentAttributes.of({ 'aria-label': this.messages.text, lang: 'zh', tabindex: '0' }),
    ];
  }
}
