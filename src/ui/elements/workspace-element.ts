import { property } from 'lit/decorators.js';
import type { Workspace } from '../../store/workspace.ts';
import { PageElement } from './page-element.ts';

/** An element that redraws when the user's documents or heads change. */
export class WorkspaceElement extends PageElement {
  @property({ attribute: false }) workspace!: Workspace;

  override connectedCallback(): void {
    super.connectedCallback();
    this.workspace.addEventListener('change', this.onWorkspaceChange);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.workspace.removeEventListener('change', this.onWorkspaceChange);
  }

  private readonly onWorkspaceChange = (): void => this.requestUpdate();
}
