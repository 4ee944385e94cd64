import { html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { WorkDocument } from '../../store/work-document.ts';
import { Workspace } from '../../store/workspace.ts';
import type { BackboneName } from '../../tagger/catalogue.ts';
import type { Annotation } from '../../train/annotation.ts';
import { DocumentsController } from '../controllers/documents.ts';
import { ModelController } from '../controllers/model.ts';
import { OfflineController } from '../controllers/offline.ts';
import { TaggingController } from '../controllers/tagging.ts';
import { ViewController } from '../controllers/view.ts';
import '../editor/editor.ts';
import type { Edit, Editor } from '../editor/editor.ts';
import type { Example } from '../examples.ts';
import { type LabelNames, labelNames } from '../labels.ts';
import { isBuiltIn, type ModelChoice } from '../models.ts';
import { exportDocuments } from '../transfer/requests.ts';
import '../transfer/transfers.ts';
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
import './storage-alert.ts';
import './text-toolbar.ts';
import './update-offer.ts';

const NONE: ReadonlySet<string> = new Set();

/** A view's request to show a text. */
export interface Opening {
  view: 'tag' | 'review';
  /** A document, or a text that is not one yet. */
  text?: WorkDocument | string;
  model?: ModelChoice;
}

/** The page: it lays the elements out and connects them to the controllers. */
@customElement('zm-app')
export class App extends PageElement {
  static override styles = [PageElement.styles, appStyles];

  @state() private hiddenLabels = NONE;
  @state() private revealed?: Mention;
  @query('zm-editor') private editor!: Editor;

  private readonly workspace = new Workspace();
  private readonly views = new ViewController(this);
  private readonly offline = new OfflineController(this, this.workspace);
  private readonly documents = new DocumentsController(this, this.workspace, (annotation) =>
    this.show(annotation),
  );
  private readonly model: ModelController = new ModelController(this, this.workspace, () =>
    this.invalidate(),
  );
  private readonly tagging = new TaggingController(this, {
    target: () => this.editor,
    model: () => {
      const { ready, choice, standIn } = this.model;
      return this.documents.current && (ready ?? (standIn && { tagger: standIn, choice, provisional: true }));
    },
  });

  protected override firstUpdated(): void {
    void this.editor.updateComplete.then(() => this.documents.reopen());
  }

  protected override updated(): void {
    const { model, tagging } = this;
    if (tagging.state.phase === 'done' || tagging.sentences.length || model.state.phase === 'failed')
      this.offline.start();
  }

  protected override render(): TemplateResult {
    const { workspace, views, model, offline } = this;
    const names = labelNames(this.messages, model.loaded?.model ?? model.choice);
    return html`
      <zm-header .view=${views.current}></zm-header>
      <zm-storage-alert .workspace=${workspace}></zm-storage-alert>
      ${offline.hasUpdate ? html`<zm-update-offer @accept=${() => offline.update()}></zm-update-offer>` : nothing}
      <zm-transfers
        .workspace=${workspace}
        .model=${model.ready}
        @added=${({ detail }: CustomEvent<WorkDocument>) => this.documents.open(detail)}
      ></zm-transfers>
      <main>
        ${views.failure ? html`<p class="failure" role="alert"><b>${this.messages.viewFailed}</b> ${views.failure}</p>` : nothing}
        ${this.renderText(names)} ${views.current === 'tag' ? this.renderResults(names) : nothing}
        ${views.current === 'review' && views.isLoaded('review') ? this.renderReview(names) : nothing}
        ${views.isLoaded('resumes') ? this.renderResumes() : nothing}
        ${views.isLoaded('redact') ? this.renderRedact() : nothing}
        ${views.isLoaded('train') ? this.renderTrain() : nothing}
        ${views.isLoaded('library') ? this.renderLibrary() : nothing}
      </main>
    `;
  }

  private renderText(names: LabelNames): TemplateResult {
    const { model, tagging, documents } = this;
    const view = this.views.current;
    return html`
      <div class="card text" ?hidden=${view !== 'tag' && view !== 'review'}>
        <zm-text-toolbar
          .workspace=${this.workspace}
          .current=${documents.current}
          @example=${({ detail }: CustomEvent<Example>) => this.showExample(detail)}
          @open=${({ detail }: CustomEvent<WorkDocument>) => documents.open(detail)}
          @new=${() => this.open({ view: 'tag', text: '' })}
        ></zm-text-toolbar>
        <zm-editor
          ?provisional=${tagging.provisional}
          .names=${names}
          .hiddenLabels=${view === 'tag' ? this.hiddenLabels : NONE}
          @edit=${({ detail }: CustomEvent<Edit>) => this.edit(detail)}
        ></zm-editor>
        <zm-activity
          .model=${model.state}
          .tagging=${tagging.state}
          .provisional=${tagging.provisional}
          @cancel=${() => tagging.stop()}
          @continue=${() => tagging.start()}
          @retry=${() => model.restart()}
        ></zm-activity>
        <div class="footer">
          <zm-status
            .engine=${model.running?.tagger.engine}
            .backbone=${model.running?.backbone}
            .milliseconds=${tagging.last?.milliseconds}
          ></zm-status>
          <label class="row hint">
            <input
              type="checkbox"
              .checked=${live(!documents.current?.inMemoryOnly)}
              @change=${({ target }: Event) => documents.keepInMemory(!(target as HTMLInputElement).checked)}
            />
            ${this.messages.saveHere}
          </label>
          <button @click=${() => exportDocuments(documents.current)}>${this.messages.files.export}</button>
          <zm-copy-button
            .source=${tagging.state.phase === 'done' ? this.editor : undefined}
          ></zm-copy-button>
        </div>
      </div>
    `;
  }

  private renderResults(names: LabelNames): TemplateResult {
    const { model, tagging } = this;
    const labels = new Set([...(model.loaded?.labels ?? []), ...tagging.groups.map(({ label }) => label)]);
    return html`
      <div class="card results">
        <zm-model-picker
          .workspace=${this.workspace}
          .choice=${model.choice}
          @choose=${({ detail }: CustomEvent<ModelChoice>) => model.choose(detail)}
        ></zm-model-picker>
        <zm-legend
          ?hidden=${!labels.size}
          .labels=${[...labels]}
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

  private renderReview(names: LabelNames): TemplateResult | typeof nothing {
    const { model, tagging, documents } = this;
    if (!documents.current) return nothing;
    return html`
      <zm-review
        class="card"
        .workspace=${this.workspace}
        .editor=${this.editor}
        .modelLabels=${model.loaded?.labels ?? []}
        .names=${names}
        .sentences=${tagging.sentences}
        .tagging=${tagging.state}
      ></zm-review>
    `;
  }

  // These stay once loaded, so that their work goes on behind the other views.
  private renderResumes(): TemplateResult {
    return html`<zm-resumes
      ?hidden=${this.views.current !== 'resumes'}
      .workspace=${this.workspace}
    ></zm-resumes>`;
  }

  private renderRedact(): TemplateResult {
    return html`
      <zm-redact
        ?hidden=${this.views.current !== 'redact'}
        .workspace=${this.workspace}
        .current=${this.documents.current}
      ></zm-redact>
    `;
  }

  private renderTrain(): TemplateResult {
    return html`
      <zm-train
        ?hidden=${this.views.current !== 'train'}
        .workspace=${this.workspace}
        .inUse=${this.model.choice}
        .backbone=${this.model.backbone}
        @open=${({ detail }: CustomEvent<Opening>) => this.open(detail)}
      ></zm-train>
    `;
  }

  private renderLibrary(): TemplateResult {
    return html`
      <zm-library
        ?hidden=${this.views.current !== 'library'}
        .workspace=${this.workspace}
        .offline=${this.offline.state}
        @open=${({ detail }: CustomEvent<Opening>) => this.open(detail)}
      >
        <zm-base-backbone
          .inUse=${this.model.backbone}
          @choose=${({ detail }: CustomEvent<BackboneName>) => this.model.chooseBackbone(detail)}
        ></zm-base-backbone>
      </zm-library>
    `;
  }

  private show(annotation: Annotation): void {
    this.editor.open(annotation);
    this.invalidate();
    this.tagging.regroup();
  }

  private edit({ annotation, needsTagging, wipesWork }: Edit): void {
    if (wipesWork) this.documents.startAnother();
    this.documents.edit(annotation);
    if (needsTagging) this.invalidate();
    else this.tagging.regroup();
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
    this.documents.openText(text);
    if (isBuiltIn(this.model.choice) && this.model.choice !== 'all') this.model.choose(model);
  }

  private open({ view, text, model }: Opening): void {
    if (model) this.model.choose(model);
    if (typeof text === 'string') this.documents.openText(text);
    else if (text) this.documents.open(text);
    this.views.show(view);
    void this.updateComplete.then(() => this.editor.focus());
  }
}
