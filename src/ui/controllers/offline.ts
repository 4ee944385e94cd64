import type { ReactiveControllerHost } from 'lit';
import { sweepScratchStores } from '../../store/scratch-features.ts';
import type { Workspace } from '../../store/workspace.ts';

export type OfflineState = 'preparing' | 'ready' | 'unavailable';

/** Installs the service worker, and offers its updates. It never reloads the page unasked. */
export class OfflineController {
  state: OfflineState = 'preparing';
  hasUpdate = false;
  private registration?: ServiceWorkerRegistration;
  private started = false;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly workspace: Workspace,
  ) {}

  /** Call this once the first text is tagged, which its downloads would otherwise delay. */
  start(): void {
    if (this.started) return;
    this.started = true;
    this.register().catch(() => this.enter('unavailable'));
    this.protectWork();
    void sweepScratchStores();
  }

  /** The page's own guard asks first if there is work that a reload would lose. */
  async update(): Promise<void> {
    const waiting = this.registration?.waiting;
    if (waiting) {
      await new Promise((resolve) => {
        navigator.serviceWorker.addEventListener('controllerchange', resolve, { once: true });
        waiting.postMessage('take over');
      });
    }
    await this.workspace.save();
    location.reload();
  }

  private async register(): Promise<void> {
    if (import.meta.env.DEV) throw new Error('The development server has no service worker.');
    const registration = (this.registration = await navigator.serviceWorker.register('service-worker.js'));
    let own: ServiceWorker | null = navigator.serviceWorker.controller;
    const follow = (): void => {
      const { installing, waiting, active } = registration;
      for (const worker of [installing, waiting]) worker?.addEventListener('statechange', follow);
      own ??= active;
      // It stays on offer if another tab takes it first.
      this.hasUpdate = Boolean(own && (waiting ?? active) !== own);
      this.enter((active ?? installing ?? waiting) ? this.state : 'unavailable');
    };
    registration.addEventListener('updatefound', follow);
    follow();

    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data: stored }) => this.enter(stored ? 'ready' : 'unavailable');
    (await navigator.serviceWorker.ready).active?.postMessage('store', [port2]);
  }

  /** Asks the browser not to evict the store, once it holds more than text that was pasted. */
  private protectWork(): void {
    const { workspace } = this;
    const ask = (): void => {
      const hasChecked = workspace.recent.some(({ annotation }) => annotation.checked.length);
      if (!workspace.heads.size && !workspace.redactionKeys.records.size && !hasChecked) return;
      workspace.removeEventListener('change', ask);
      if (isSecureContext) navigator.storage.persist().catch(() => undefined);
    };
    workspace.addEventListener('change', ask);
  }

  private enter(state: OfflineState): void {
    this.state = state;
    this.host.requestUpdate();
  }
}
