import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { css, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { editorStyles } from '../editor/styles.ts';
import { PageElement } from '../elements/page-element.ts';

/** A text of any length. Fires `edit` with all of it. */
@customElement('zm-pane')
export class Pane extends PageElement {
  static override styles = [
    PageElement.styles,
    editorStyles,
    css`
      :host {
        contain: size;
        font-size: 1rem;
      }
      .cm-editor.cm-focused {
        outline: 2px solid color-mix(in srgb, var(--focus) 70%, transparent);
        outline-offset: -2px;
      }
      .cm-editor .cm-scroller {
        line-height: var(--leading, 1.7);
      }
      .cm-editor .cm-scroller .cm-content {
        padding: 1rem 1.25rem;
      }
      .cm-editor .cm-line {
        padding: 0;
      }
    `,
  ];

  @property() text = '';
  @property() label = '';
  @property() hint = '';
  @property({ type: Boolean }) readonly = false;

  protected view!: EditorView;
  private shownText?: string;
  private readonly words = new Compartment();

  protected extensions(): Extension {
    return [];
  }

  protected override firstUpdated(): void {
    this.view = new EditorView({ parent: this.renderRoot });
  }

  protected override updated(changed: PropertyValues): void {
    if (this.text !== this.shownText) this.view.setState(this.stateOf((this.shownText = this.text)));
    else if (changed.has('label') || changed.has('hint'))
      this.view.dispatch({ effects: this.words.reconfigure(this.wordsNow()) });
  }

  private stateOf(doc: string): EditorState {
    const extensions = [
      this.extensions(),
      // By default CodeMirror would drop each \r, and the text would not come back exactly.
      EditorState.lineSeparator.of('\n'),
      EditorState.readOnly.of(this.readonly),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      this.words.of(this.wordsNow()),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.emit('edit', (this.text = this.shownText = state.doc.toString()));
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  private wordsNow(): Extension {
    return [
      placeholder(this.hint),
      EditorView.contentAttributes.of({ 'aria-label': this.label, lang: 'zh', tabindex: '0' }),
    ];
  }
}
