import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { termLabel, writeDictionary } from '../../formats/dictionary.ts';
import { HUES } from '../../text/label-hue.ts';
import type { Term } from '../../text/span.ts';
import { FileWorker } from '../../worker/file-worker.ts';
import { sourceOf } from '../../worker/read-files.ts';
import { fileButton } from '../elements/file-button.ts';
import { labelChip } from '../elements/label-chip.ts';
import { Outcomes } from '../elements/outcomes.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { WorkspaceElement } from '../elements/workspace-element.ts';
import { saveFile } from '../files.ts';
import { inputFile } from '../transfer/picked.ts';

const MOST_SHOWN = 20;

/** The user's terms. What is typed as a new term also searches the old ones. */
@customElement('zm-dictionary')
export class DictionaryCard extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    sheetStyles,
    css`
      li {
        padding-block: 0.3rem;
        border-top: 1px solid var(--line);
        overflow-wrap: anywhere;
      }
      li button {
        margin-left: auto;
      }
      input[list] {
        width: 8rem;
      }
    `,
  ];

  @state() private term = '';
  @state() private label = 'PER';
  private readonly outcomes = new Outcomes(this);

  protected override render(): TemplateResult {
    const { workspace, outcomes, messages } = this;
    const words = messages.dictionary;
    const [term, label] = [this.term.trim(), this.label.trim()];
    const isEmpty = !workspace.dictionary.size;
    const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value.replaceAll('\t', ' ');
    const submit = (event: Event): void => {
      event.preventDefault();
      outcomes.attempt(() => this.addTyped([term, termLabel(label)]));
    };
    return html`
      <section class="card">
        <div class="heading">
          <h2>${words.title}</h2>
          <div class="row">
            ${fileButton(words.import, '', (files) => outcomes.of(files, (file) => this.import(file)))}
            <button
              ?disabled=${isEmpty}
              @click=${() => saveFile('dictionary.tsv', writeDictionary([...workspace.dictionary]))}
            >
              ${words.export}
            </button>
            <button
              ?disabled=${isEmpty}
              @click=${() => confirm(words.confirmEmpty) && workspace.setDictionary([])}
            >
              ${words.empty}
            </button>
          </div>
        </div>
        <p class="hint">${words.hint}</p>
        ${outcomes.render()}
        <form class="row" @submit=${submit}>
          <input
            type="text"
            aria-label=${words.term}
            placeholder=${words.term}
            .value=${this.term}
            @input=${(event: Event) => (this.term = valueOf(event))}
          />
          <input
            type="text"
            list="labels"
            aria-label=${words.label}
            placeholder=${words.label}
            .value=${this.label}
            @input=${(event: Event) => (this.label = valueOf(event))}
          />
          <datalist id="labels">
            ${[...HUES.keys()].map((known) => html`<option value=${known}></option>`)}
          </datalist>
          <button ?disabled=${!term || !label}>${words.always}</button>
          <button type="button" ?disabled=${!term} @click=${() => this.addTyped([term, null])}>
            ${words.never}
          </button>
        </form>
        ${guard([workspace.dictionary, term, messages], () => this.renderMatches(term))}
      </section>
    `;
  }

  private renderMatches(term: string): TemplateResult {
    const matches = [...this.workspace.dictionary].filter(([text]) => text.includes(term));
    const more = matches.length - MOST_SHOWN;
    return html`
      <ul>
        ${matches
          .slice(-MOST_SHOWN)
          .reverse()
          .map((match) => this.renderTerm(match))}
      </ul>
      ${more > 0 ? html`<p class="hint">${this.messages.dictionary.more(more)}</p>` : nothing}
    `;
  }

  private renderTerm([term, label]: Term): TemplateResult {
    const { workspace, messages } = this;
    const remove = (): void => {
      workspace.setDictionary([...workspace.dictionary].filter(([other]) => other !== term));
      this.renderRoot.querySelector('input')?.focus();
    };
    return html`
      <li class="row">
        <span lang="zh">${term}</span>
        ${label === null ? html`<span class="hint">${messages.dictionary.never}</span>` : labelChip(label)}
        <button aria-label="${messages.review.remove} ${term}" @click=${remove}>
          ${messages.review.remove}
        </button>
      </li>
    `;
  }

  private addTyped(term: Term): void {
    this.workspace.setDictionary([...this.workspace.dictionary, term]);
    this.term = '';
    this.renderRoot.querySelector('input')?.focus();
  }

  private async import(file: File): Promise<string> {
    const source = await sourceOf(inputFile(file));
    const terms = await FileWorker.once((service) => service.readDictionary(source));
    const { dictionary } = this.workspace;
    const changed = terms.filter(([term, label]) => dictionary.has(term) && dictionary.get(term) !== label);
    this.workspace.setDictionary([...dictionary, ...terms]);
    return this.messages.dictionary.imported(file.name, terms.length, changed.length);
  }
}
