import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { customElement, property } from 'lit/decorators.js';
import type { Entity } from '../../text/span.ts';
import type { TaggedText } from '../controllers/tagging.ts';
import { PageElement } from '../elements/page-element.ts';
import { groupKey } from '../groups.ts';
import type { LabelNames } from '../labels.ts';
import { entitiesIn, entityField, replaceEntities } from './entity-field.ts';
import { highlights, highlightStyle } from './highlights.ts';
import { editorStyles } from './styles.ts';

/** The text with its highlights. Fires `edit` at each change. */
@customElement('zm-editor')
export class Editor extends PageElement implements TaggedText {
  static override styles = [PageElement.styles, editorStyles];

  @property({ attribute: false }) initialText = '';
  @property({ attribute: false }) names!: LabelNames;
  @property({ attribute: false }) hiddenLabels: ReadonlySet<string> = new Set();

  private view!: EditorView;
  private readonly appearance = new Compartment();

  get text(): string {
    return this.view.state.doc.toString();
  }

  get composing(): boolean {
    return this.view.composing;
  }

  get entities(): Entity[] {
    return entitiesIn(this.view.state);
  }

  showEntities(entities: Entity[], from: number, to = this.view.state.doc.length): void {
    this.view.dispatch({ effects: replaceEntities.of({ entities, from, to }) });
  }

  /** Replaces the whole text, as one step of the undo history. */
  replaceText(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      annotations: isolateHistory.of('full'),
      scrollIntoView: true,
    });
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
    const extensions = [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      entityField,
      highlights,
      this.appearance.of(this.appearanceNow()),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.emit('edit')),
    ];
    const state = EditorState.create({ doc: this.initialText, extensions });
    this.view = new EditorView({ state, parent: this.renderRoot });
  }

  protected override updated(): void {
    this.view.dispatch({ effects: this.appearance.reconfigure(this.appearanceNow()) });
  }

  private appearanceNow(): Extension {
    return [
      highlightStyle.of({ names: this.names, hiddenLabels: this.hiddenLabels }),
      placeholder(this.messages.placeholder),
      EditorView.contentAttributes.of({ 'aria-label': this.messages.text, lang: 'zh', tabindex: '0' }),
    ];
  }
}
