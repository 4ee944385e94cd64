import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Contents, Entry } from '../../formats/types.ts';
import type { WorkDocument } from '../../store/work-document.ts';
import { countLabels } from '../../train/dataset.ts';
import { FileWorker } from '../../worker/file-worker.ts';
import { type InputFile, type Outcome, readFiles } from '../../worker/read-files.ts';
import { labelChip } from '../elements/label-chip.ts';
import { formatCount, formatError } from '../format.ts';
import { DialogElement } from './dialog-element.ts';
import { documentOf } from './imported.ts';
import { inputFiles } from './picked.ts';
import type { Picked } from './requests.ts';

const SAMPLE_RECORDS = 3;
const SAMPLE_LENGTH = 80;
const MOST_PROBLEMS_SHOWN = 100;

interface Found {
  file: InputFile;
  contents: Contents;
  document: WorkDocument;
}

/** Reads files, and shows what it found unless all are plain documents. Fires `added` with the first one. */
@customElement('zm-import-dialog')
export class ImportDialog extends DialogElement {
  static override styles = [
    ...DialogElement.styles,
    css`
      .scrolls {
        display: grid;
        gap: 0.6rem;
        max-height: 60dvh;
      }
      article {
        display: grid;
        gap: 0.3rem;
        padding-top: 0.6rem;
        border-top: 1px solid var(--line);
      }
      mark {
        border-bottom: 2px solid var(--accent);
        background: none;
        color: inherit;
      }
    `,
  ];

  @property({ attribute: false }) picked: Picked[] = [];

  @state() private reading?: { name: string; fraction: number } = { name: '', fraction: 0 };
  @state() private found: Found[] = [];
  @state() private failures: string[] = [];
  @state() private skipped: string[] = [];
  private queue = Promise.resolve();

  protected override firstUpdated(): void {
    super.firstUpdated();
    void this.attempt(async () => {
      this.found = await this.read(await inputFiles(this.picked));
      const isPlain = this.found.every(({ contents }) => !needsPreview(contents));
      if (isPlain && this.found.length && !this.failures.length && !this.skipped.length) this.add();
    });
  }

  protected override render(): TemplateResult {
    const { reading, found, failures, skipped } = this;
    const words = this.messages.files;
    const body = html`
      ${reading ? this.renderProgress(words.reading(reading.name), reading.fraction) : nothing}
      <div
        class="scrolls"
        role="group"
        aria-label=${words.preview}
        tabindex="0"
        ?hidden=${!found.length && !failures.length && !skipped.length}
      >
        ${failures.map((failure) => html`<p class="failure" role="alert" lang="en"><b>${failure}</b></p>`)}
        ${skipped.length ? html`<p class="hint">${words.skipped(skipped.join(', '))}</p>` : nothing}
        ${found.map((item) => this.renderFound(item))}
      </div>
    `;
    const add = html`<button
      class="primary"
      ?disabled=${Boolean(reading) || !found.length}
      @click=${() => this.add()}
    >
      ${words.add}
    </button>`;
    return this.renderDialog(words.open, body, add);
  }

  private renderFound(item: Found): TemplateResult {
    const { format, entries, problems, columns } = item.contents;
    const words = this.messages.files;
    const checked = entries.filter((entry) => entry.checked);
    const isModels = entries.some(({ checked, entities }) => !checked && entities.length);
    const more = problems.length - MOST_PROBLEMS_SHOWN;
    return html`
      <article>
        <h3>${item.file.name}</h3>
        <p class="row hint">
          ${format === 'text' ? words.text : format} · ${words.records(entries.length, checked.length)}
          ${[...countLabels(checked)].map(([label, count]) => html`<span>${labelChip(label)} ${formatCount(count)}</span>`)}
        </p>
        ${columns ? this.renderColumns(item, columns) : nothing}
        ${entries.slice(0, SAMPLE_RECORDS).map((entry) => html`<p lang="zh">${sampleOf(entry)}</p>`)}
        ${isModels ? html`<p class="hint">${words.predicted}</p>` : nothing}
        ${problems.length ? html`<p class="failure"><b>${words.problems(problems.length)}</b></p>` : nothing}
        ${problems.slice(0, MOST_PROBLEMS_SHOWN).map((problem) => html`<p class="hint" lang="en">${problem}</p>`)}
        ${more > 0 ? html`<p class="hint">${words.more(more)}</p>` : nothing}
      </article>
    `;
  }

  private renderColumns(item: Found, columns: string[]): TemplateResult {
    const words = this.messages.files;
    const choose = ({ target }: Event): unknown =>
      this.attempt(async () => {
        const [again] = await this.read([item.file], (target as HTMLSelectElement).value || undefined);
        this.found = this.found.map((other) => (other.file === item.file ? (again ?? other) : other));
      });
    return html`
      <label class="row">
        ${words.column}
        <select @change=${choose}>
          <option value="">${words.wholeRows}</option>
          ${columns.map((column) => html`<option value=${column}>${column}</option>`)}
        </select>
      </label>
    `;
  }

  /** One at a time, so that the last choice of a column is the one that stays. */
  private attempt(work: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue
      .then(work)
      .catch((error: unknown) => void (this.failures = [...this.failures, formatError(error)]))
      .finally(() => (this.reading = undefined)));
  }

  private async read(files: InputFile[], column?: string): Promise<Found[]> {
    const onProgress = (name: string, fraction: number): unknown => (this.reading = { name, fraction });
    const found: Found[] = [];
    for await (const outcome of readFiles(files, new FileWorker(), {
      column,
      onProgress,
      signal: this.signal,
    }))
      found.push(...this.take(outcome));
    return found;
  }

  private take(outcome: Outcome): Found[] {
    if ('skipped' in outcome) this.skipped = [...this.skipped, outcome.file.name];
    else if ('failure' in outcome) this.failures = [...this.failures, outcome.failure];
    else {
      try {
        return [{ ...outcome, document: documentOf(outcome.file.name, outcome.contents) }];
      } catch (error) {
        this.failures = [...this.failures, formatError(error)];
      }
    }
    return [];
  }

  private add(): void {
    const edited = Date.now();
    for (const { document } of this.found) this.workspace.update(Object.assign(document, { edited }));
    this.emit('added', this.found[0].document);
    this.close();
  }
}

function needsPreview({ entries, problems, columns }: Contents): boolean {
  return (
    Boolean(columns ?? problems.length) || entries.some(({ checked, entities }) => checked || entities.length)
  );
}

function sampleOf({ text, entities, checked }: Entry): unknown[] {
  const shown = checked ? entities.filter(({ end }) => end <= SAMPLE_LENGTH) : [];
  const parts = shown.map(
    ({ start, end, label }, i) =>
      html`${text.slice(shown[i - 1]?.end, start)}<mark>${text.slice(start, end)}</mark>${labelChip(label)}`,
  );
  return [parts, text.slice(shown.at(-1)?.end, SAMPLE_LENGTH), text.length > SAMPLE_LENGTH ? '…' : ''];
}
