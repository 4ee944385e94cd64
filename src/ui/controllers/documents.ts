import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { WorkDocument } from '../../store/work-document.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type Annotation, unannotated } from '../../train/annotation.ts';
import { EXAMPLES } from '../examples.ts';
import { Remembered } from '../storage.ts';

/** A stored document's key, an example's name, or `BLANK`. */
const openInThisTab = new Remembered('sessionStorage', 'document');
const BLANK = 'blank';

/** Knows which document is open, and saves its edits. An example or a blank joins the workspace when it is edited. */
export class DocumentsController implements ReactiveController {
  /** Nothing until the store has been read. */
  current?: WorkDocument;
  private isInWorkspace = false;
  private connection?: AbortController;

  /** `show` puts an annotation in the editor. */
  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly workspace: Workspace,
    private readonly show: (annotation: Annotation) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    const { workspace } = this;
    const options = { signal: (this.connection = new AbortController()).signal };
    workspace.addEventListener('change', () => this.follow(), options);
    workspace.addEventListener(
      'replace',
      (event) => (event as CustomEvent).detail === this.current && this.current && this.open(this.current),
      options,
    );
    workspace.addEventListener('clear', () => this.openText(''), options);
    // Phones may end a hidden page with no further event, and a hidden one may miss what other tabs did.
    document.addEventListener(
      'visibilitychange',
      () => void (document.hidden ? workspace.save() : workspace.refresh()),
      options,
    );
    addEventListener(
      'beforeunload',
      (event) => {
        if (workspace.hasUnstoredWork) event.preventDefault();
        void workspace.save();
      },
      options,
    );
  }

  hostDisconnected(): void {
    this.connection?.abort();
  }

  /** Opens what this tab had open, or else the latest document, or else an example. */
  async reopen(): Promise<void> {
    await this.workspace.loaded;
    const name = openInThisTab.read();
    const example = EXAMPLES.find((candidate) => candidate.name === name);
    if (example || name === BLANK) return this.openText(example?.text ?? '');
    const { recent } = this.workspace;
    const stored = recent.find(({ keys }) => keys.includes(name ?? '')) ?? recent.at(0);
    if (stored) this.open(stored);
    else this.openText(EXAMPLES[0].text);
  }

  openText(text: string): void {
    this.open(new WorkDocument(unannotated(text)));
  }

  open(document: WorkDocument): void {
    this.current = document;
    this.isInWorkspace = false;
    this.show(document.annotation);
    this.follow();
  }

  /** Leaves the open document as it is, so that the next edit makes a new one. */
  startAnother(): void {
    const inMemoryOnly = this.current?.inMemoryOnly;
    this.current = Object.assign(new WorkDocument(unannotated('')), { inMemoryOnly });
    this.isInWorkspace = false;
  }

  edit(annotation: () => Annotation): void {
    if (this.current)
      this.workspace.update(Object.assign(this.current, { content: annotation, edited: Date.now() }));
  }

  keepInMemory(inMemoryOnly: boolean): void {
    if (this.current) this.workspace.update(Object.assign(this.current, { inMemoryOnly }));
  }

  private follow(): void {
    const { current, workspace } = this;
    if (!current) return;
    if (this.isInWorkspace && !workspace.documents.has(current)) return this.openText('');
    this.isInWorkspace = workspace.documents.has(current);
    const example = (): string | undefined =>
      EXAMPLES.find(({ text }) => text === current.annotation.text)?.name;
    openInThisTab.write(current.keys.at(-1) ?? example() ?? BLANK);
    this.host.requestUpdate();
  }
}
