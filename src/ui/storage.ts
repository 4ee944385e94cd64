const PREFIX = 'zhuanming.';

/** A string in Web Storage. Where storage is refused or full, the page works on and only forgets. */
export class Remembered {
  constructor(
    private readonly area: 'localStorage' | 'sessionStorage',
    private readonly name: string,
  ) {}

  read(): string | undefined {
    return this.attempt((storage, key) => storage.getItem(key)) ?? undefined;
  }

  write(value: string): void {
    this.attempt((storage, key) => {
      // If the new value does not fit, an older one must not come back in its place.
      storage.removeItem(key);
      storage.setItem(key, value);
    });
  }

  /** Forgets every string of ours in an area, and no other app's. */
  static forgetAll(area: Remembered['area']): void {
    new Remembered(area, '').attempt((storage) => {
      for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
    });
  }

  private attempt<T>(action: (storage: Storage, key: string) => T): T | undefined {
    try {
      return action(globalThis[this.area], PREFIX + this.name);
    } catch {
      return undefined;
    }
  }
}
