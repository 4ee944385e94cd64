import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { formatError } from '../format.ts';
import { type View, viewInUrl, VIEWS } from '../views.ts';

/** Follows the address, and loads a view's code when it is first shown. */
export class ViewController implements ReactiveController {
  current = viewInUrl();
  /** Why the current view's code could not be loaded. */
  failure?: string;
  private readonly loaded = new Set<View>();

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener('hashchange', this.follow);
    this.follow();
  }

  hostDisconnected(): void {
    removeEventListener('hashchange', this.follow);
  }

  isLoaded(view: View): boolean {
    return this.loaded.has(view);
  }

  show(view: View): void {
    if (view === this.current) return;
    location.hash = view;
    this.follow();
  }

  private readonly follow = (): void => {
    const view = (this.current = viewInUrl());
    this.failure = undefined;
    this.host.requestUpdate();
    void VIEWS[view]()
      .then(
        () => this.loaded.add(view),
        (error: unknown) => (this.failure = formatError(error)),
      )
      .then(() => this.host.requestUpdate());
  };
}
