import { Presets, SingleBar } from 'cli-progress';
import type { LoadProgress } from '../tagger/types.ts';

/** A bar on standard error, shown from its first update. In a log it prints a line now and then. */
export class ProgressBar {
  private bar: SingleBar | undefined;

  constructor(
    private readonly title: string,
    private readonly unit: string,
  ) {}

  update(done: number, total: number): void {
    if (!this.bar) {
      const format = `${this.title} {bar} {value}/{total} ${this.unit}, {eta_formatted} left`;
      const options = {
        format,
        barsize: 24,
        etaBuffer: 200,
        clearOnComplete: true,
        noTTYOutput: true,
        notTTYSchedule: 15_000,
      };
      this.bar = new SingleBar({ ...options, linewrap: true }, Presets.shades_classic);
      this.bar.start(total, done);
    }
    this.bar.update(done);
  }

  /** Clears the line. A later update shows the bar again. */
  hide(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}

/** Shows a bar if `work` turns out to download the base backbone. */
export async function withDownloadBar<Result>(
  work: (onProgress: (progress: LoadProgress) => void) => Promise<Result>,
): Promise<Result> {
  const bar = new ProgressBar('Fetching bert-base-chinese', 'MB');
  try {
    return await work(({ loaded, total }) => bar.update(Math.round(loaded / 1e6), Math.round(total / 1e6)));
  } finally {
    bar.hide();
  }
}
