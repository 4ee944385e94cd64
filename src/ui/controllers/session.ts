import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { EXAMPLES } from '../examples.ts';
import { MODEL_CHOICES, type ModelChoice } from '../models.ts';
import { Remembered } from '../storage.ts';

const savedText = new Remembered('sessionStorage', 'text');
const savedDrafts = new Remembered('sessionStorage', 'drafts');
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
  /** The user's own texts that others have replaced, in the order that going back meets them. */
  private drafts = JSON.parse(savedDrafts.read() ?? '[]') as string[];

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

  /** The text to go back to. Empty if there is none. */
  get draft(): string {
    return this.drafts[0] ?? '';
  }

  /** Call this before replacing the whole text by `next`. */
  setAsideFor(next: string): void {
    const { text } = this.current();
    const own = text.trim() && !EXAMPLES.some((example) => example.text === text) ? [text] : [];
    // On going back the current text joins the far end, so that each draft comes up in turn.
    const drafts = next && next === this.draft ? [...this.drafts, ...own] : [...own, ...this.drafts];
    this.drafts = [...new Set(drafts)].filter((draft) => draft !== next);
    this.host.requestUpdate();
  }

  private readonly save = (): void => {
    const { text, model } = this.current();
    savedModel.write(model);
    savedText.write(text);
    savedDrafts.write(JSON.stringify(this.drafts));
  };
}
