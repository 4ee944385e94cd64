import type { Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { css, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Chosen } from '../../extract/redact/choices.ts';
import { type Choice, marksField, marksOf, oppositeOf, setMarks } from './marks.ts';
import { Pane } from './pane.ts';

/** The text with its details marked. Fires `choose` with a `Choice`, and `selection` with the selected text. */
@customElement('zm-marked-pane')
export class MarkedPane extends Pane {
  static override styles = [
    ...Pane.styles,
    css`
      :host {
        --leading: 2.6;
        font-size: 1.0625rem;
      }
      mark {
        cursor: pointer;
      }
      mark::after {
        font-size: 0.625rem;
      }
      mark.shown {
        border-bottom: 2px dashed var(--label-stroke);
        background: none;
      }
    `,
  ];

  @property({ attribute: false }) details?: Chosen;

  protected override extensions(): Extension {
    const { emitChoice } = this;
    return [
      marksField,
      keymap.of([{ key: 'Mod-Enter', run: () => this.toggleSelection() }]),
      EditorView.domEventHandlers({
        click({ target }, view) {
          const mark = (target as Element).closest('mark');
          if (!mark || !view.state.selection.main.empty) return;
          emitChoice(
            oppositeOf(view.state, view.posAtDOM(mark), view.posAtDOM(mark, mark.childNodes.length)),
          );
        },
      }),
      EditorView.updateListener.of(
        ({ selectionSet }) => selectionSet && this.emit('selection', this.selected),
      ),
    ];
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    // The label changes with the language, as the captions do.
    if (this.details && (changed.has('details') || changed.has('label')))
      this.view.dispatch({ effects: setMarks.of(marksOf(this.details, this.messages.redact.types)) });
  }

  /** Hides what is selected, or else turns over the mark at the caret. */
  toggleSelection(): boolean {
    const { state } = this.view;
    const { from, to, empty } = state.selection.main;
    this.emitChoice(empty ? oppositeOf(state, from) : { text: this.selected, type: 'other' });
    this.view.dispatch({ selection: { anchor: to } });
    return true;
  }

  private get selected(): string {
    const { from, to } = this.view.state.selection.main;
    return this.view.state.sliceDoc(from, to).trim();
  }

  private readonly emitChoice = (choice?: Choice): void => choice && this.emit('choose', choice);
}
