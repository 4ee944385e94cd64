import { html, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { ModelController } from '../controllers/model.ts';
import { SessionController } from '../controllers/session.ts';
import { TaggingController } from '../controllers/tagging.ts';
import '../editor/editor.ts';
import type { Editor } from '../editor/editor.ts';
import type { Example } from '../examples.ts';
import { type LabelNames, labelNames } from '../labels.ts';
import type { ModelChoice } from '../models.ts';
import './activity.ts';
import { appStyles } from './app.styles.ts';
import './copy-button.ts';
import './entity-list.ts';
import type { Mention } from './entity-list.ts';
import './header.ts';
import './legend.ts';
import './model-picker.ts';
import { PageElement } from './page-element.ts';
import './status.ts';
import './text-toolbar.ts';

/** The page: it lays the elements out and connects them to the controllers. */
@customElement('zm-app')
export class App extends PageElement {
  static override styles = [PageElement.styles, appStyles];

  @state() private hiddenLabels: ReadonlySet<string> = new Set();
  @state() private revealed?: Mention;
  @query('zm-editor') private editor!: Editor;

  private readonly session: SessionController = new SessionController(this, () => ({
    text: this.editor.text,
    model: this.model.choice,
  }));
  private readonly model: ModelController = new ModelController(this, this.session.initial.model, () =>
    this.invalidate(),
  );
  private readonly tagging = new TaggingController(this, {
    target: () => this.editor,
    model: () => {
      const { state, choice } = this.model;
      return state.phase === 'ready' ? { tagger: state.tagger, choice } : undefined;
    },
  });

  protected override render(): TemplateResult {
    const names = labelNames(this.messages, this.model.loaded?.model ?? this.model.choice);
    return html`
      <zm-header></zm-header>
      <main>${this.renderText(names)} ${this.renderResults(names)}</main>
    `;
  }

  private renderText(names: LabelNames): TemplateResult {
    const { model, tagging, session } = this;
    return html`
      <div class="card text">
        <zm-text-toolbar
          .hasDraft=${session.draft !== ''}
          @example=${({ detail }: CustomEvent<Example>) => this.showExample(detail)}
          @restore=${() => this.editText(session.draft)}
          @clear=${() => this.editText('')}
        ></zm-text-toolbar>
        <zm-editor
          .initialText=${session.initial.text}
          .names=${names}
          .hiddenLabels=${this.hiddenLabels}
          @edit=${() => this.invalidate()}
        ></zm-editor>
        <zm-activity
          .model=${model.state}
          .tagging=${tagging.state}
          @cancel=${() => tagging.stop()}
          @continue=${() => tagging.start()}
          @retry=${() => model.restart()}
        ></zm-activity>
        <div class="footer">
          <zm-status .engine=${model.engine} .milliseconds=${tagging.last?.milliseconds}></zm-status>
          <zm-copy-button
            .document=${tagging.state.phase === 'done' ? tagging.state.document : undefined}
          ></zm-copy-button>
        </div>
      </div>
    `;
  }

  private renderResults(names: LabelNames): TemplateResult {
    const { model, tagging } = this;
    return html`
      <div class="card results">
        <zm-model-picker
          .choice=${model.choice}
          @choose=${({ detail }: CustomEvent<ModelChoice>) => model.choose(detail)}
        ></zm-model-picker>
        <zm-legend
          ?hidden=${!model.loaded}
          .labels=${model.loaded?.labels ?? []}
          .groups=${tagging.groups}
          .names=${names}
          .hiddenLabels=${this.hiddenLabels}
          @filter=${({ detail }: CustomEvent<ReadonlySet<string>>) => (this.hiddenLabels = detail)}
        ></zm-legend>
        <zm-entity-list
          .groups=${tagging.groups}
          .names=${names}
          .hiddenLabels=${this.hiddenLabels}
          .foundNothing=${tagging.last?.foundNothing ?? false}
          .revealed=${this.revealed}
          @reveal=${({ detail }: CustomEvent<Mention>) => this.reveal(detail)}
        ></zm-entity-list>
      </div>
    `;
  }

  private invalidate(): void {
    this.revealed = undefined;
    this.tagging.invalidate();
  }

  private reveal(mention: Mention): void {
    this.revealed = mention;
    this.editor.reveal(mention.key, mention.index);
  }

  private showExample({ text, model }: Example): void {
    this.replaceText(text);
    if (this.model.choice !== 'all') this.model.choose(model);
  }

  private editText(text: string): void {
    this.replaceText(text);
    this.editor.focus();
  }

  private replaceText(text: string): void {
    this.session.setAsideFor(text);
    this.editor.replaceText(text);
  }
}
