import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Workspace } from '../../store/workspace.ts';
import type { ReadyModel } from '../controllers/model.ts';
import { PageElement } from '../elements/page-element.ts';
import { formatError } from '../format.ts';
import { dropFiles, type Transfer, transfers } from './requests.ts';

/** Takes files dropped anywhere, and shows the dialogs. Fires `added` with the first document that came in. */
@customElement('zm-transfers')
export class Transfers extends PageElement {
  static override styles = [
    PageElement.styles,
    css`
      :host {
        display: contents;
      }
      .drop {
        position: fixed;
        z-index: 10;
        inset: 0.75rem;
        display: grid;
        place-content: center;
        border: 2px dashed var(--accent);
        opacity: 0.94;
        font-size: 1.25rem;
        pointer-events: none;
      }
    `,
  ];

  @property({ attribute: false }) workspace!: Workspace;
  @property({ attribute: false }) model?: ReadyModel;

  @state() private transfer?: Transfer;
  @state() private failure?: string;
  @state() private dragging = false;
  private connection?: AbortController;

  override connectedCallback(): void {
    super.connectedCallback();
    // Capturing comes before the editor, which would paste a dropped file's bytes.
    const options = { signal: (this.connection = new AbortController()).signal, capture: true };
    transfers.addEventListener(
      'request',
      (event) => this.show((event as CustomEvent<Transfer>).detail),
      options,
    );
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, (event) => this.follow(event), options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection?.abort();
  }

  protected override render(): TemplateResult {
    const { messages, transfer, failure } = this;
    return html`
      ${this.dragging ? html`<p class="card drop">${messages.files.drop}</p>` : nothing}
      ${failure ? html`<p class="failure" role="alert"><b>${messages.viewFailed}</b> ${failure}</p>` : nothing}
      ${transfer ? keyed(transfer, this.renderDialog(transfer)) : nothing}
    `;
  }

  private renderDialog(transfer: Transfer): TemplateResult {
    const close = (): void => (this.transfer = undefined);
    return 'files' in transfer
      ? html`<zm-import-dialog
          .workspace=${this.workspace}
          .picked=${transfer.files}
          @added=${({ detail }: CustomEvent) => this.emit('added', detail)}
          @close=${close}
        ></zm-import-dialog>`
      : html`<zm-export-dialog
          .workspace=${this.workspace}
          .document=${transfer.document}
          .model=${this.model}
          @close=${close}
        ></zm-export-dialog>`;
  }

  private show(transfer: Transfer): void {
    this.failure = undefined;
    ('files' in transfer ? import('./import-dialog.ts') : import('./export-dialog.ts')).then(
      () => (this.transfer = transfer),
      (error: unknown) => (this.failure = formatError(error)),
    );
  }

  private follow(event: DragEvent): void {
    const { dataTransfer, type } = event;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    // A second drop must not end the work of an open dialog.
    if (this.transfer) return;
    this.dragging = type === 'dragover';
    if (type === 'drop')
      dropFiles([...dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
  }
}
