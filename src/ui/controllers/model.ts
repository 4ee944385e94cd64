import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { createTagger } from '../../index.ts';
import type { EngineInfo } from '../../model/ops.ts';
import type { EngineChoice, LoadProgress, Tagger } from '../../tagger/types.ts';
import { formatError } from '../format.ts';
import { orderLabels } from '../labels.ts';
import { MODELS, type ModelChoice, shownLabel } from '../models.ts';

export type ModelState =
  | { phase: 'loading'; progress?: LoadProgress }
  | { phase: 'ready'; tagger: Tagger }
  | { phase: 'failed'; cause: string };

function engineInUrl(): EngineChoice {
  const engine = new URLSearchParams(location.search).get('engine');
  return engine === 'webgpu' || engine === 'wasm' ? engine : 'auto';
}

/** Keeps one tagger loaded with the chosen model. */
export class ModelController implements ReactiveController {
  state: ModelState = { phase: 'loading' };
  /** The model that was last ready, whose labels the page still shows while the next one loads. */
  loaded?: { model: ModelChoice; labels: string[] };
  private tagger?: Tagger;
  private loading?: AbortController;

  /** `onChange` is called when the tagger becomes ready, and when it stops being so. */
  constructor(
    private readonly host: ReactiveControllerHost,
    public choice: ModelChoice,
    private readonly onChange: () => void,
  ) {
    host.addController(this);
  }

  get engine(): EngineInfo | undefined {
    return this.tagger?.engine;
  }

  hostConnected(): void {
    void this.load();
  }

  hostDisconnected(): void {
    this.loading?.abort();
    this.loading = undefined;
    this.tagger?.dispose();
    this.tagger = undefined;
  }

  choose(choice: ModelChoice): void {
    if (choice === this.choice) return;
    this.choice = choice;
    this.host.requestUpdate();
    if (!this.loading) void this.load();
  }

  /** Starts from nothing, since after a failure the worker itself may be at fault. */
  restart(): void {
    this.hostDisconnected();
    void this.load();
  }

  private async load(): Promise<void> {
    const { signal } = (this.loading = new AbortController());
    this.enter({ phase: 'loading' });
    const outcome = await this.loadChoice(signal).then(
      (tagger): ModelState => ({ phase: 'ready', tagger }),
      (error: unknown): ModelState => ({ phase: 'failed', cause: formatError(error) }),
    );
    if (signal.aborted) return;
    this.loading = undefined;
    this.enter(outcome);
  }

  private async loadChoice(signal: AbortSignal): Promise<Tagger> {
    const model = this.choice;
    if (this.tagger) await this.tagger.setModel(MODELS[model]);
    else {
      const onProgress = (progress: LoadProgress): void => this.report(progress);
      this.tagger = await createTagger({ model: MODELS[model], engine: engineInUrl(), onProgress, signal });
    }
    // A choice made meanwhile waits its turn, so that it does not restart the backbone's download.
    if (model !== this.choice) return this.loadChoice(signal);
    this.loaded = { model, labels: orderLabels(this.tagger.labels.map((label) => shownLabel(label, model))) };
    return this.tagger;
  }

  private report(progress: LoadProgress): void {
    if (this.state.phase !== 'loading') return;
    this.state = { phase: 'loading', progress };
    this.host.requestUpdate();
  }

  private enter(state: ModelState): void {
    this.state = state;
    this.host.requestUpdate();
    this.onChange();
  }
}
