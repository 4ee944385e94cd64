import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import type { BackboneName } from '../../tagger/catalogue.ts';
import { engineInUrl } from '../controllers/model.ts';
import type { Opening } from '../elements/app.ts';
import { fileButton } from '../elements/file-button.ts';
import { progressStyles } from '../elements/progress.styles.ts';
import { sheetStyles } from '../elements/sheet.styles.ts';
import { WorkspaceElement } from '../elements/workspace-element.ts';
import { formatClock, formatPercent } from '../format.ts';
import { backboneNamed, type ModelChoice } from '../models.ts';
import { openFiles } from '../transfer/requests.ts';
import { chart, chartStyles } from './chart.ts';
import './comparison.ts';
import { TrainingController, type TrainingState } from './controller.ts';
import { DEMO } from './demo.ts';
import './form.ts';
import type { TrainOrder } from './form.ts';
import type { TrainingLog } from './log.ts';

/** Set up, watch, compare, and keep or roll back. Fires `open` with an `Opening`. */
@customElement('zm-train')
export class TrainView extends WorkspaceElement {
  static override styles = [
    WorkspaceElement.styles,
    sheetStyles,
    progressStyles,
    chartStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: clamp(20rem, 31%, 25rem) minmax(0, 1fr);
        align-items: start;
        gap: inherit;
      }
      .column {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: inherit;
      }
      .run h2 {
        font-size: 1.0625rem;
        overflow-wrap: anywhere;
      }
      .charts {
        gap: 1rem 1.5rem;
      }
      ol {
        display: grid;
        gap: 0.4rem;
        margin: 0;
        padding-left: 1.25rem;
      }
      @media (max-width: 52rem) {
        :host {
          grid-template-columns: minmax(0, 1fr);
        }
      }
    `,
  ];

  @property() inUse: ModelChoice = 'general';
  /** For a run that starts from a built-in head, or from scratch. */
  @property() backbone: BackboneName = 'compact';

  private readonly training = new TrainingController(this, () => this.workspace);
  /** A text to show the new head on. */
  private showcase?: string;

  protected override render(): TemplateResult {
    const { workspace, messages } = this;
    const words = messages.train;
    const busy = this.training.state.phase === 'running';
    return html`
      <div class="column">
        <zm-train-form
          class="card"
          .workspace=${workspace}
          .inUse=${this.inUse}
          .busy=${busy}
          @train=${({ detail }: CustomEvent<TrainOrder>) => this.train(detail)}
          @open=${({ detail }: CustomEvent<Opening>) => this.emit('open', detail)}
          >${fileButton(messages.library.addFiles, '', openFiles)}</zm-train-form
        >
      </div>
      <div class="column">
        <div class="card run">${this.renderRun(this.training.state)}</div>
        <section class="card" ?hidden=${busy}>
          <h2>${words.demoTitle}</h2>
          <p>${words.demoText(DEMO.train.length)}</p>
          <p><button @click=${() => this.runDemo()}>${words.demo}</button></p>
        </section>
      </div>
    `;
  }

  private renderRun(state: TrainingState): TemplateResult {
    const words = this.messages.train;
    if (state.phase === 'running') return this.renderRunning(state);
    if (state.phase === 'done' && this.workspace.heads.has(state.key)) return this.renderDone(state);
    if (state.phase === 'failed') {
      return html`
        <section class="failure" role="alert">
          <h2><b>${words.failed}</b></h2>
          <p lang="en">${state.cause}</p>
          ${state.key ? html`<p>${words.bestKept}</p>` : nothing}
        </section>
      `;
    }
    const left = [...this.workspace.heads].filter(([, head]) => head.state !== 'kept');
    return html`
      ${left.map(
        ([key, head]) => html`
          <section>
            <div class="heading">
              <h2>${head.name}</h2>
              ${this.renderVerdict(key)}
            </div>
            <p class="hint">${head.state === 'unfinished' ? words.unfinished : words.undecided}</p>
          </section>
        `,
      )}
      <section>
        <h2>${words.introTitle}</h2>
        <ol>
          ${words.intro.map((step) => html`<li>${step}</li>`)}
        </ol>
      </section>
    `;
  }

  private renderRunning({ log, stopping }: TrainingState & { phase: 'running' }): TemplateResult {
    const words = this.messages.train;
    const { stage, fraction, timeLeft } = log;
    return html`
      <section>
        <div class="heading">
          <h2 id="stage"><span role="status">${words.stages[stage]}</span></h2>
          <p class="row">
            <span class="hint"
              >${formatPercent(fraction)}
              ${timeLeft ? `· ${words.timeLeft(formatClock(timeLeft))}` : ''}</span
            >
            <button ?disabled=${stopping} @click=${() => this.training.stop()}>${words.stop}</button>
          </p>
        </div>
        <progress
          aria-labelledby="stage"
          value=${ifDefined(stage === 'starting' ? undefined : fraction)}
        ></progress>
        ${this.renderCharts(log)}
        <p class="hint">${words.meanwhile}</p>
      </section>
    `;
  }

  private renderDone({ key, log, comparison }: TrainingState & { phase: 'done' }): TemplateResult {
    const words = this.messages.train;
    return html`
      <section>
        <div class="heading">
          <h2>
            <span role="status"
              >${words.done(this.workspace.heads.get(key)?.name ?? '', formatClock(log.elapsed))}</span
            >
          </h2>
          ${this.renderVerdict(key, this.showcase)}
        </div>
        ${this.renderCharts(log)} ${comparison ? nothing : html`<p class="hint">${words.noComparison}</p>`}
      </section>
      ${comparison ? html`<zm-comparison .comparison=${comparison}></zm-comparison>` : nothing}
    `;
  }

  private renderVerdict(key: string, text?: string): TemplateResult {
    const { keep, rollBack } = this.messages.train;
    const keepIt = (): void => {
      this.workspace.changeHead(key, { state: 'kept' });
      this.emit('open', { view: 'tag', model: key, text } satisfies Opening);
    };
    return html`
      <p class="row" ?hidden=${this.workspace.heads.get(key)?.state === 'kept'}>
        <button @click=${() => this.workspace.removeHead(key)}>${rollBack}</button>
        <button class="primary" @click=${keepIt}>${keep}</button>
      </p>
    `;
  }

  private renderCharts({ losses, scores }: TrainingLog): TemplateResult {
    const { loss, devF1 } = this.messages.train;
    const highestLoss = Math.ceil(Math.max(...losses.map(([, y]) => y), 1));
    const lowestScore = 10 * Math.floor(Math.min(...scores.map(([, y]) => y), 90) / 10);
    return html`
      <div class="row charts">
        ${chart({ title: loss, points: losses, range: [0, highestLoss], digits: 2 })}
        ${chart({ title: devF1, points: scores, range: [scores.length ? lowestScore : 0, 100], digits: 1, dots: true })}
      </div>
    `;
  }

  private runDemo(): void {
    const { train, dev, text } = DEMO;
    this.train({ name: this.messages.train.demoName, from: 'general', train, dev, settings: {} }, text);
  }

  private train({ name, from, ...order }: TrainOrder, showcase?: string): void {
    const head = this.workspace.heads.get(from ?? '');
    const backbone = (head && backboneNamed(head.backbone)) ?? this.backbone;
    this.showcase = showcase;
    void this.training.start(name, { ...order, from: head?.bytes ?? from, backbone, engine: engineInUrl() });
    void this.updateComplete.then(() =>
      this.renderRoot.querySelector('.run')?.scrollIntoView({ block: 'nearest' }),
    );
  }
}
