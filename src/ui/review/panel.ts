import { redo, redoDepth, undo, undoDepth } from '@codemirror/commands';
import { EditorState, type Extension, Prec } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { labelHue } from '../../text/label-hue.ts';
import type { ScoredSentence } from '../../tagger/types.ts';
import type { TaggingState } from '../controllers/tagging.ts';
import type { Editor } from '../editor/editor.ts';
import { entitiesIn } from '../editor/entity-field.ts';
import { reviewField } from '../editor/review-field.ts';
import { WorkspaceElement } from '../elements/workspace-element.ts';
import { formatPercent } from '../format.ts';
import { type LabelNames, orderLabels } from '../labels.ts';
import {
  type Command,
  type CommandName,
  COMMANDS,
  goingTo,
  KEYS,
  labelling,
  type ReviewContext,
} from './commands.ts';
import { addLabel, canBeEntity, isChecked, selectedEntity, targetOf } from './corrections.ts';
import { handles } from './handles.ts';
import { panelStyles } from './panel.styles.ts';
import { currentSentence, offerField, reviewMarks } from './review-marks.ts';

const DIGITS = [...'123456789'];
const QUEUE_SHOWN = 50;
const PREVIEW_LENGTH = 60;

const keyHint = (key: string): TemplateResult => html`<kbd aria-hidden="true">${key}</kbd>`;

/** Puts the editor in review mode, where keys are commands, and shows those commands and the queue. */
@customElement('zm-review')
export class ReviewPanel extends WorkspaceElement implements ReviewContext {
  static override styles = [WorkspaceElement.styles, panelStyles];

  @property({ attribute: false }) editor!: Editor;
  @property({ attribute: false }) modelLabels: string[] = [];
  @property({ attribute: false }) names!: LabelNames;
  @property({ attribute: false }) sentences: ScoredSentence[] = [];
  /** Redraws the queue as `sentences` grows. */
  @property({ attribute: false }) tagging!: TaggingState;

  @query('input') private labelInput!: HTMLInputElement;
  private sorted?: { of: ScoredSentence[]; sentences: ScoredSentence[] };

  get labels(): string[] {
    return [...new Set([...orderLabels(this.modelLabels), ...this.state.field(reviewField).labels])];
  }

  get queue(): ScoredSentence[] {
    const { sentences, state } = this;
    if (this.sorted?.of !== sentences || this.sorted.sentences.length !== sentences.length)
      this.sorted = { of: sentences, sentences: sentences.toSorted((a, b) => a.score - b.score) };
    return this.sorted.sentences.filter((sentence) => !isChecked(state, sentence));
  }

  private get state(): EditorState {
    return this.editor.view.state;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.editor.setMode(this.mode());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.editor.setMode([]);
  }

  protected override firstUpdated(): void {
    this.editor.focus();
  }

  protected override render(): TemplateResult {
    const { queue } = this;
    return html`${this.renderEntity()} ${this.renderSentence(queue)} ${this.renderQueue(queue)}`;
  }

  private renderEntity(): TemplateResult {
    const { state } = this;
    const words = this.messages.review;
    const [target, entity] = [targetOf(state), selectedEntity(state)];
    const offered = state.field(offerField).length;
    const problem = !target
      ? words.selectSomething
      : canBeEntity(state, target)
        ? undefined
        : words.oneSentence;
    const selection =
      target && state.sliceDoc(target.start, Math.min(target.end, target.start + PREVIEW_LENGTH));
    const suggestions = new Set(this.workspace.recent.flatMap(({ annotation }) => annotation.labels));
    return html`
      <section>
        <div class="heading">
          <h2>${words.label}</h2>
          <p class="selection ${problem ? 'hint' : ''}" role="status">
            ${problem ?? html`<span lang="zh">${selection}</span>`}
            ${entity ? html`<span class="hint">${entity.label}</span>` : nothing}
          </p>
        </div>
        <div class="row">
          ${this.labels.map(
            (label, i) => html`
              <button
                class="labelled"
                style="--hue: ${labelHue(label)}"
                aria-pressed=${entity?.label === label}
                aria-keyshortcuts=${DIGITS.at(i) ?? nothing}
                @click=${() => this.run(labelling(label))}
              >
                ${DIGITS.at(i) ? keyHint(DIGITS[i]) : nothing} ${this.names.short(label)}
              </button>
            `,
          )}
          <form @submit=${(event: Event) => this.submitLabel(event)}>
            <input
              type="text"
              list="labels"
              maxlength="40"
              autocomplete="off"
              aria-label=${words.newLabel}
              aria-keyshortcuts="l"
              placeholder="${words.newLabel} (L)"
              @keydown=${({ key, isComposing }: KeyboardEvent) => key === 'Escape' && !isComposing && this.editor.focus()}
            />
            <datalist id="labels">
              ${Array.from(new Set([...this.labels, ...suggestions]), (label) => html`<option value=${label}></option>`)}
            </datalist>
          </form>
        </div>
        <div class="row">
          ${this.button('remove', words.remove, Boolean(COMMANDS.remove(state)))}
          <button ?disabled=${!undoDepth(state)} @click=${() => this.travel(undo)}>${words.undo}</button>
          <button ?disabled=${!redoDepth(state)} @click=${() => this.travel(redo)}>${words.redo}</button>
          <span role="status"
            >${offered ? this.button('labelOthers', words.labelOthers(offered), true, 'offer') : nothing}</span
          >
        </div>
        <p class="row keys hint">
          ${[
            [['Shift', '←', '→'], words.keys.select],
            [[KEYS.previousEntity[0], KEYS.nextEntity[0]], words.keys.entities],
            [[KEYS.startLeft[0], KEYS.startRight[0]], words.keys.start],
            [[KEYS.endLeft[0], KEYS.endRight[0]], words.keys.end],
            [['Ctrl/⌘', 'Z'], words.undo],
          ].map(
            ([keys, meaning]) =>
              html`<span>${[...keys].map((key) => html`<kbd>${key}</kbd>`)} ${meaning}</span>`,
          )}
        </p>
      </section>
    `;
  }

  private renderSentence(queue: ScoredSentence[]): TemplateResult {
    const { state } = this;
    const words = this.messages.review;
    const sentence = currentSentence(state);
    const checked = sentence && isChecked(state, sentence);
    const queued = queue.some(({ start }) => start === sentence?.start);
    const status = checked ? words.isChecked : queued ? words.checkHint : words.notTagged;
    const spoken = sentence && [
      state.sliceDoc(sentence.start, sentence.end),
      ...entitiesIn(state, sentence).map(({ text, label }) => `${text} ${this.names.full(label)}`),
    ];
    return html`
      <section>
        <div class="heading">
          <h2>${words.sentence}</h2>
          <p class="hint" role="status">
            <span class="visually-hidden" lang="zh">${spoken?.join('，')}</span> ${sentence && status}
          </p>
        </div>
        <div class="row">
          ${this.button('check', words.check, checked || queued, 'primary')}
          ${checked ? this.button('uncheck', words.uncheck, true) : this.button('skip', words.skip, queue.length > 1)}
        </div>
      </section>
    `;
  }

  private renderQueue(queue: ScoredSentence[]): TemplateResult {
    const { state } = this;
    const words = this.messages.review;
    const current = currentSentence(state)?.start;
    const checked = state.field(reviewField).checked.size;
    return html`
      <section class="queue">
        <div class="heading">
          <h2 id="queue">${words.queue}</h2>
          <p class="hint">${words.progress(checked, queue.length)}</p>
        </div>
        <ol aria-labelledby="queue">
          ${queue.slice(0, QUEUE_SHOWN).map(
            (sentence) => html`
              <li>
                <button
                  aria-current=${sentence.start === current}
                  @click=${() => this.run(() => goingTo(sentence))}
                >
                  <span class="selection" lang="zh"
                    >${state.sliceDoc(sentence.start, Math.min(sentence.end, sentence.start + PREVIEW_LENGTH))}</span
                  >
                  <span class="hint">${formatPercent(sentence.score)}</span>
                </button>
              </li>
            `,
          )}
        </ol>
        <p class="hint">${checked ? html`<a href="#train">${words.toTraining}</a>` : words.whyCheck}</p>
      </section>
    `;
  }

  private button(name: CommandName, text: string, enabled: boolean, look = ''): TemplateResult {
    const [key] = KEYS[name];
    return html`
      <button
        class=${look}
        ?disabled=${!enabled}
        aria-keyshortcuts=${key}
        @click=${() => this.run(COMMANDS[name])}
      >
        ${text} ${keyHint(key)}
      </button>
    `;
  }

  private mode(): Extension {
    const keys = [
      ...Object.entries(KEYS).flatMap(([name, keys]) =>
        keys.map((key) => ({ key, run: () => this.run(COMMANDS[name as CommandName]) })),
      ),
      ...DIGITS.map((key, i) => ({
        key,
        run: () => i < this.labels.length && this.run(labelling(this.labels[i])),
      })),
      { key: 'l', run: () => (this.labelInput.focus(), true) },
    ];
    return [
      // Text that cannot be typed in wakes no input method, so the keys work whichever is on.
      EditorView.editable.of(false),
      // Undo passes filters by, and so still works.
      EditorState.transactionFilter.of((transaction) => (transaction.docChanged ? [] : transaction)),
      // A held key would accept sentence after sentence unseen.
      Prec.highest(
        EditorView.domEventHandlers({ keydown: ({ key, repeat }) => repeat && KEYS.check.includes(key) }),
      ),
      keymap.of(keys),
      reviewMarks,
      handles,
      EditorView.updateListener.of(({ transactions }) => transactions.length && this.requestUpdate()),
    ];
  }

  private run(command: Command): true {
    const change = command(this.state, this);
    if (change) this.editor.view.dispatch(change);
    this.editor.focus();
    return true;
  }

  private travel(direction: typeof undo): void {
    direction(this.editor.view);
    this.editor.focus();
  }

  private submitLabel(event: Event): void {
    event.preventDefault();
    const typed = this.labelInput.value.trim();
    if (!typed) return;
    const label = this.labels.find((known) => known.toLowerCase() === typed.toLowerCase()) ?? typed;
    this.labelInput.value = '';
    this.run((state, context) => labelling(label)(state, context) ?? addLabel(state, label));
  }
}
