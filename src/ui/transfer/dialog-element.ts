import { css, html, type TemplateResult } from 'lit';
import { query } from 'lit/decorators.js';
import { progressStyles } from '../elements/progress.styles.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { WorkspaceElement } from '../elements/workspace-element.ts';

/** A modal dialog, open for as long as the element is there. Closing it cancels its work, and fires `close`. */
export class DialogElement extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    sheetStyles,
    progressStyles,
    css`
      :host {
        display: contents;
      }
      dialog {
        width: min(38rem, 100% - 1.5rem);
        padding: 0;
        color: inherit;
        overflow-wrap: anywhere;
      }
      dialog::backdrop {
        background: rgb(0 0 0 / 40%);
      }
      .actions {
        justify-content: end;
      }
    `,
  ];

  @query('dialog') private dialog!: HTMLDialogElement;
  private readonly life = new AbortController();
  protected readonly signal = this.life.signal;

  protected override firstUpdated(): void {
    this.dialog.showModal();
  }

  protected close(): void {
    this.life.abort();
    this.dialog.close();
  }

  protected renderDialog(
    title: string,
    body: unknown,
    action: unknown,
    dismiss = this.messages.cancel,
  ): TemplateResult {
    const closed = (): void => {
      this.life.abort();
      this.emit('close');
    };
    return html`
      <dialog class="card" aria-labelledby="title" @close=${closed}>
        <section>
          <h2 id="title">${title}</h2>
          ${body}
          <div class="row actions"><button @click=${() => this.close()}>${dismiss}</button>${action}</div>
        </section>
      </dialog>
    `;
  }

  protected renderProgress(label: string, fraction: number): TemplateResult {
    return html`<p class="hint" id="doing">${label}</p>
      <progress aria-labelledby="doing" value=${fraction}></progress>`;
  }
}
