import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { type Output, OUTPUT_NAMES, OUTPUTS, withoutExtension } from '../../formats/catalogue.ts';
import type { WorkDocument } from '../../store/work-document.ts';
import { FileWorker } from '../../worker/file-worker.ts';
import type { ReadyModel } from '../controllers/model.ts';
import { saveFile } from '../files.ts';
import { formatError } from '../format.ts';
import { DialogElement } from './dialog-element.ts';
import { entriesOf } from './exported.ts';

/** Tags what needs it, and saves one file. Nothing is saved unless all of it is there. */
@customElement('zm-export-dialog')
export class ExportDialog extends DialogElement {
  /** The open one, if the dialog was asked for beside it. */
  @property({ attribute: false }) document?: WorkDocument;
  /** Never a stand-in. */
  @property({ attribute: false }) model?: ReadyModel;

  @state() private format: Output = 'jsonl';
  @state() private wantsAll = false;
  @state() private progress?: { title: string; fraction: number };
  @state() private problems: string[] = [];
  @state() private failure?: string;

  private get documents(): WorkDocument[] {
    return this.document && !this.wantsAll ? [this.document] : this.workspace.recent;
  }

  protected override render(): TemplateResult {
    const { document, model, progress, problems, failure, messages } = this;
    const words = messages.files;
    const valueOf = ({ target }: Event): string => (target as HTMLSelectElement).value;
    const body = html`
      <label class="row">
        ${words.scope}
        <select @change=${(event: Event) => (this.wantsAll = valueOf(event) === 'all')}>
          ${document ? html`<option selected>${words.thisDocument}</option>` : nothing}
          <option value="all">${words.allDocuments(this.workspace.recent.length)}</option>
        </select>
      </label>
      <label class="row">
        ${words.format}
        <select @change=${(event: Event) => (this.format = valueOf(event) as Output)}>
          ${OUTPUT_NAMES.map((name) => html`<option value=${name}>${words.formats[name]}</option>`)}
        </select>
      </label>
      <p class="hint" role="status">${model ? words.exportHint : words.needsModel}</p>
      ${progress ? this.renderProgress(`${messages.tagging} ${progress.title}`, progress.fraction) : nothing}
      ${failure ? html`<p class="failure" role="alert" lang="en"><b>${failure}</b></p>` : nothing}
      ${problems.length ? html`<p role="alert">${words.savedWithProblems}</p>` : nothing}
      ${problems.map((problem) => html`<p class="hint" lang="en">${problem}</p>`)}
    `;
    const canSave = model && !progress && this.documents.some(({ annotation }) => annotation.text);
    const save = html`<button class="primary" ?disabled=${!canSave} @click=${() => model && this.save(model)}>
      ${words.save}
    </button>`;
    return this.renderDialog(words.export, body, save, problems.length ? words.close : undefined);
  }

  private async save(model: ReadyModel): Promise<void> {
    const { format, signal } = this;
    const documents = this.documents.map(({ title, annotation }) => ({ title, annotation }));
    [this.failure, this.problems, this.progress] = [undefined, [], { title: '', fraction: 0 }];
    try {
      const entries = await entriesOf(documents, model, signal, (title, fraction) => {
        this.progress = { title, fraction };
      });
      if (model !== this.model) throw new Error('The model changed meanwhile. Export again.');
      const { file, problems } = await FileWorker.once((service) => service.write(format, entries), signal);
      const name = documents.length > 1 ? 'zhuanming' : withoutExtension(documents[0].title);
      saveFile(`${name}.${OUTPUTS[format]}`, file);
      this.problems = problems;
      if (!problems.length) this.close();
    } catch (error) {
      this.failure = formatError(error);
    }
    this.progress = undefined;
  }
}
