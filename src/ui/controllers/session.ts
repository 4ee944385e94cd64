import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { EXAMPLES } from '../examples.ts';
import { MODEL_CHOICES, type ModelChoice } from '../models.ts';
import { Remembered } from '../storage.ts';

const savedText = new Remembered('sessionStorage', 'text');
const savedDraft = new Remembered('sessionStorage', 'draft');
const savedModel = new Remembered('sessionStorage', 'model');

export interface Work {
  text: string;
  model: ModelChoice;
}

/** Keeps the user's work from being lost to a reload or to an example. */
export class SessionController implements ReactiveController {
  /** What the page opens with. */
  readonly initial: Work = {
    text: savedText.read() ?? EXAMPLES[0].text,
    model: MODEL_CHOICES.find((choice) => choice === savedModel.read()) ?? EXAMPLES[0].model,
  };
  /** The user's own text, while another has taken its place. Empty if there is none. */
  draft = savedDraft.read() ?? '';

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly current: () => Work,
  ) {
    host.addController(this);
  }

  // Saving on the way out costs typing nothing, however long the text. Phones may skip `pagehide`.
  hostConnected(): void {
    addEventListener('pagehide', this.save);
    document.addEventListener('visibilitychange', this.save);
  }

  hostDisconnected(): void {
    removeEventListener('pagehide', this.save);
    document.removeEventListener('visibilitychange', this.save);
  }

  /** Call this before replacing the whole text by `next`. */
  setAsideFor(next: string): void {
    const { text } = this.current();
    if (text.trim() && !EXAMPLES.some((example) => example.text === text)) this.draft = text;
    if (this.draft === next) this.draft = '';
    this.host.requestUpdate();
  }

  private readonly save = (): void => {
    const { text, model } = this.current();
    savedModel.write(model);
    savedText.write(text);
    savedDraft.write(this.draft);
  };
}
