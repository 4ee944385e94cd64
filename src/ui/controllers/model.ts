import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Workspace } from '../../store/workspace.ts';
import { BACKBONE_NAMES, type BackboneName, DEFAULT_BACKBONE, LITE } from '../../tagger/catalogue.ts';
import { withDictionary } from '../../tagger/dictionary.ts';
import type { EngineChoice, LoadProgress, ModelSource, Tagger } from '../../tagger/types.ts';
import { WorkerTagger } from '../../worker/worker-tagger.ts';
import { formatError } from '../format.ts';
import { orderLabels } from '../labels.ts';
import { backboneNamed, isBuiltIn, MODELS, type ModelChoice, shownLabel } from '../models.ts';
import { Remembered } from '../storage.ts';
import { createWithStandIn } from './stand-in.ts';

export type ModelState =
  | { phase: 'loading'; progress?: LoadProgress }
  | { phase: 'ready'; tagger: Tagger }
  | { phase: 'failed'; cause: string };

/** The chosen model, with the user's dictionary. It is a new object whenever it may give other entities. */
export interface ReadyModel {
  tagger: Pick<Tagger, 'tag'>;
  choice: ModelChoice;
}

const DEFAULT_CHOICE = 'general';
const chosen = new Remembered('localStorage', 'model');
const chosenBackbone = new Remembered('localStorage', 'backbone');

export function engineInUrl(): EngineChoice {
  const engine = new URLSearchParams(location.search).get('engine');
  return engine === 'webgpu' || engine === 'wasm' ? engine : 'auto';
}

/** Keeps one tagger loaded with the chosen model. */
export class ModelController implements ReactiveController {
  state: ModelState = { phase: 'loading' };
  choice: ModelChoice = chosen.read() ?? DEFAULT_CHOICE;
  /** That of the built-in models. A user's head names its own. */
  backbone = BACKBONE_NAMES.find((name) => name === chosenBackbone.read()) ?? DEFAULT_BACKBONE;
  /** The model that was last ready, whose labels the page still shows while the next one loads. */
  loaded?: { model: ModelChoice; labels: string[] };
  running?: { tagger: Tagger; backbone?: BackboneName };
  /** The small model, which answers while a slow download goes on. */
  standIn?: Tagger;
  ready?: ReadyModel;
  private dictionary?: Workspace['dictionary'];
  private loading?: AbortController;

  /** `onChange` is called when the tagger becomes ready, when it stops being so, and when the dictionary changes. */
  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly workspace: Workspace,
    private readonly onChange: () => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.workspace.addEventListener('change', this.leaveDeletedHead);
    this.workspace.addEventListener('change', this.followDictionary);
    void this.load();
  }

  hostDisconnected(): void {
    this.workspace.removeEventListener('change', this.leaveDeletedHead);
    this.workspace.removeEventListener('change', this.followDictionary);
    this.unload();
  }

  choose(choice: ModelChoice): void {
    if (choice === this.choice) return;
    chosen.write((this.choice = choice));
    this.host.requestUpdate();
    // Whoever picks the small model does not want to wait for the large one.
    if (this.loading && choice === LITE) this.restart();
    else if (!this.loading) void this.load();
  }

  chooseBackbone(backbone: BackboneName): void {
    if (backbone === this.backbone) return;
    chosenBackbone.write((this.backbone = backbone));
    this.restart();
  }

  /** Starts from nothing, since after a failure the worker itself may be at fault. */
  restart(): void {
    this.unload();
    void this.load();
  }

  private readonly leaveDeletedHead = (): void =>
    void this.workspace.loaded.then(() => {
      if (!isBuiltIn(this.choice) && !this.workspace.heads.has(this.choice)) this.choose(DEFAULT_CHOICE);
    });

  private readonly followDictionary = (): void => {
    if (this.workspace.dictionary !== this.dictionary) this.enter(this.state);
  };

  private unload(): void {
    this.loading?.abort();
    this.running?.tagger.dispose();
    this.standIn?.dispose();
    this.loading = this.running = this.standIn = undefined;
  }

  private async load(): Promise<void> {
    const { signal } = (this.loading = new AbortController());
    this.enter({ phase: 'loading' });
    const outcome = await this.loadChoice(signal).then(
      (tagger): ModelState => ({ phase: 'ready', tagger }),
      (error: unknown): ModelState => ({ phase: 'failed', cause: formatError(error) }),
    );
    if (signal.aborted) return;
    this.standIn?.dispose();
    this.loading = this.standIn = undefined;
    this.enter(outcome);
  }

  private async loadChoice(signal: AbortSignal): Promise<Tagger> {
    const { choice } = this;
    const { model, backbone } = await this.sourceOf(choice);
    signal.throwIfAborted();
    if (this.running && this.running.backbone === backbone) await this.running.tagger.setModel(model);
    else {
      this.running?.tagger.dispose();
      this.running = undefined;
      const onProgress = (progress: LoadProgress): void => this.report(progress);
      const options = { model, backbone, engine: engineInUrl(), onProgress, signal };
      const tagger = await (model.includes('general') && !this.standIn
        ? createWithStandIn(options, (standIn) => this.useStandIn(standIn))
        : WorkerTagger.create(options));
      this.running = { tagger, backbone };
    }
    // A choice made meanwhile waits its turn, so that it does not restart the backbone's download.
    if (choice !== this.choice) return this.loadChoice(signal);
    const { tagger } = this.running;
    this.loaded = {
      model: choice,
      labels: orderLabels(tagger.labels.map((label) => shownLabel(label, choice))),
    };
    return tagger;
  }

  private async sourceOf(choice: ModelChoice): Promise<{ model: ModelSource[]; backbone?: BackboneName }> {
    if (isBuiltIn(choice))
      return { model: MODELS[choice], backbone: choice === LITE ? undefined : this.backbone };
    await this.workspace.loaded;
    const head = this.workspace.heads.get(choice);
    if (!head) return this.sourceOf(DEFAULT_CHOICE);
    return { model: [head.bytes], backbone: backboneNamed(head.backbone) };
  }

  private useStandIn(tagger: Tagger): void {
    this.standIn = tagger;
    this.enter({ phase: 'loading' });
  }

  private report(progress: LoadProgress): void {
    if (this.state.phase !== 'loading') return;
    this.state = { phase: 'loading', progress };
    this.host.requestUpdate();
  }

  private enter(state: ModelState): void {
    this.state = state;
    this.dictionary = this.workspace.dictionary;
    this.ready =
      state.phase === 'ready'
        ? { tagger: withDictionary(state.tagger, this.dictionary), choice: this.choice }
        : undefined;
    this.host.requestUpdate();
    this.onChange();
  }
}
