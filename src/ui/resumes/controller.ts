import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Field } from '../../extract/resume/fields.ts';
import { type SheetWords, tableOfResumes } from '../../extract/resume/sheet.ts';
import type { TableOutput } from '../../formats/catalogue.ts';
import type { LoadProgress } from '../../tagger/types.ts';
import { FileWorker } from '../../worker/file-worker.ts';
import { readResumes, RESUME_MODELS } from '../../worker/read-resumes.ts';
import { WorkerTagger } from '../../worker/worker-tagger.ts';
import { engineInUrl } from '../controllers/model.ts';
import { saveFile } from '../files.ts';
import { formatError } from '../format.ts';
import { inputFiles } from '../transfer/picked.ts';
import type { Picked } from '../transfer/requests.ts';
import { corrected, isCorrected, newRows, type Row } from './rows.ts';

export type Work =
  | { phase: 'idle' | 'stopped' | 'noFiles' }
  | { phase: 'loading' | 'reading'; fraction?: number }
  | { phase: 'failed'; cause: string };

/** Reads resumes into rows, and keeps the user's corrections until they are exported. */
export class ResumesController implements ReactiveController {
  rows: Row[] = [];
  work: Work = { phase: 'idle' };
  private exported = new Set<Row>();
  private queue = Promise.resolve();
  private running = new AbortController();

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  get hasUnsavedCorrections(): boolean {
    return this.rows.some((row) => isCorrected(row) && !this.exported.has(row));
  }

  hostConnected(): void {
    addEventListener('beforeunload', this.guardCorrections);
  }

  hostDisconnected(): void {
    removeEventListener('beforeunload', this.guardCorrections);
    this.running.abort();
  }

  /** Files that come while others are being read wait their turn. */
  add(picked: Picked[]): void {
    const { signal } = this.running;
    this.queue = this.queue
      .then(() => this.read(picked, signal))
      .catch((error: unknown) => {
        if (!signal.aborted) this.fail(error);
      });
  }

  stop(phase: 'idle' | 'stopped' = 'stopped'): void {
    this.running.abort();
    this.running = new AbortController();
    this.enter({ phase });
  }

  clear(): void {
    this.stop('idle');
    this.exported.clear();
    this.show([]);
  }

  correct(index: number, field: Field, typed: string): void {
    this.show(this.rows.with(index, corrected(this.rows[index], field, typed)));
  }

  remove(index: number): void {
    this.show(this.rows.toSpliced(index, 1));
  }

  async export(format: TableOutput, words: SheetWords): Promise<void> {
    const { rows } = this;
    try {
      const table = tableOfResumes(rows, words);
      saveFile(
        `${words.sheet}.${format}`,
        await FileWorker.once((service) => service.writeTable(format, table)),
      );
      this.exported = new Set(rows);
      this.host.requestUpdate();
    } catch (error) {
      this.fail(error);
    }
  }

  private async read(picked: Picked[], signal: AbortSignal): Promise<void> {
    const report = (work: Work): void => {
      if (!signal.aborted) this.enter(work);
    };
    signal.throwIfAborted();
    report({ phase: 'loading' });
    const files = await inputFiles(picked);
    const onProgress = ({ loaded, total }: LoadProgress): void =>
      report({ phase: 'loading', fraction: total ? loaded / total : undefined });
    // A tagger of its own, since the page's follows the picker and may be a stand-in.
    const tagger = await WorkerTagger.create({
      model: RESUME_MODELS,
      engine: engineInUrl(),
      onProgress,
      signal,
    });
    const earlier = this.rows;
    let count = 0;
    try {
      report({ phase: 'reading' });
      for await (const { resumes, fraction } of readResumes(files, new FileWorker(), tagger, signal)) {
        count += resumes.length;
        this.show([...this.rows, ...newRows(resumes, earlier)]);
        report({ phase: 'reading', fraction });
      }
    } finally {
      tagger.dispose();
    }
    report({ phase: count ? 'idle' : 'noFiles' });
  }

  private show(rows: Row[]): void {
    this.rows = rows;
    this.host.requestUpdate();
  }

  private fail(error: unknown): void {
    this.enter({ phase: 'failed', cause: formatError(error) });
  }

  private enter(work: Work): void {
    this.work = work;
    this.host.requestUpdate();
  }

  private readonly guardCorrections = (event: BeforeUnloadEvent): void => {
    if (this.hasUnsavedCorrections) event.preventDefault();
  };
}
