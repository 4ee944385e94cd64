import { html, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { formatError } from '../format.ts';

/** Works on items, such as files, one by one, and says what became of each. A bad one does not stop the rest. */
export class Outcomes {
  private lines: { text: string; failed: boolean }[] = [];

  constructor(private readonly host: ReactiveControllerHost) {}

  async of<Item>(items: Item[], take: (item: Item) => Promise<string>): Promise<void> {
    this.lines = [];
    for (const item of items) {
      const line = await take(item).then(
        (text) => ({ text, failed: false }),
        (error: unknown) => ({ text: formatError(error), failed: true }),
      );
      this.lines.push(line);
      this.host.requestUpdate();
    }
  }

  /** For an action whose success shows by itself. */
  attempt(action: () => void): void {
    this.lines = [];
    try {
      action();
    } catch (error) {
      this.lines.push({ text: formatError(error), failed: true });
    }
    this.host.requestUpdate();
  }

  render(): TemplateResult[] {
    return this.lines.map(({ text, failed }) =>
      failed
        ? html`<p class="failure" role="alert"><b>${text}</b></p>`
        : html`<p class="hint" role="status">${text}</p>`,
    );
  }
}
