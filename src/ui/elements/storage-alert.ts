import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { bannerStyles } from './banner.styles.ts';
import { WorkspaceElement } from './workspace-element.ts';

const FAULTS: Partial<Record<string, 'full' | 'newer'>> = {
  QuotaExceededError: 'full',
  VersionError: 'newer',
};

/** Says that work is not being saved, and offers the way to keep it. */
@customElement('zm-storage-alert')
export class StorageAlert extends WorkspaceElement {
  static override styles = [WorkspaceElement.styles, bannerStyles];

  protected override render(): TemplateResult | typeof nothing {
    const { fault } = this.workspace;
    if (!fault) return nothing;
    const { notSaved, faults, backUp } = this.messages.library;
    return html`
      <div class="banner failure" role="alert">
        <p><b>${notSaved}</b> ${faults[FAULTS[fault.name] ?? 'refused']}</p>
        <button class="primary" @click=${async () => (await import('../files.ts')).backUp(this.workspace)}>
          ${backUp}
        </button>
      </div>
    `;
  }
}
