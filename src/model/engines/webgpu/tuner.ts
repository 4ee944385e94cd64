import { remember } from '../../../remember.ts';
import { canCompute, type MatmulChooser, type MatmulVariant, type Product } from './matmul.ts';
import { race, type Clock } from './race.ts';
import type { Trials } from './trials.ts';

/** Races may take this share of the time that batches have taken, so a short job pays for few or none. */
const RACING_SHARE = 0.05;
/** What the first race is taken to cost. It too must be earned, which a slow GPU does soon, and it has most to gain. */
const FIRST_RACE_MS = 150;

/** The variant for all products of one shape in one bucket. */
export interface Choice {
  product: Product;
  variant: MatmulVariant;
  raced: boolean;
}

/** Chooses a device's matmul variants: by their shapes at first, and then by races between batches. */
export class Tuner {
  private readonly choices = new Map<string, Choice>();
  private allowance = -FIRST_RACE_MS;
  private busy = false;
  /** Ends with the latest race, and never rejects. */
  private pause: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly trials: Trials,
    private readonly variants: MatmulVariant[],
    private readonly guess: MatmulChooser,
    private readonly now: Clock,
  ) {}

  choiceFor(product: Product): Choice {
    const { rows, layer, activation } = product;
    const key = [rows, layer.weight.shape, Boolean(layer.weight.scales), activation].join();
    return remember(this.choices, key, () => ({ product, variant: this.guess(product), raced: false }));
  }

  /** Every batch goes through here, because one that shared the GPU with a race would spoil its timings. */
  async betweenRaces<T>(replay: () => Promise<T>): Promise<T> {
    await this.pause;
    const start = this.now();
    const outputs = await replay();
    this.allowance += RACING_SHARE * (this.now() - start);
    return outputs;
  }

  /** Starts on the first of these that has had no race, if there is time for one. */
  improve(choices: Choice[]): void {
    const choice = choices.find(({ raced }) => !raced);
    if (!choice || this.busy || this.allowance < 0) return;
    choice.raced = this.busy = true;
    void this.settle(choice)
      // The variant in use stays. If the device has failed, the next batch says so.
      .catch(() => undefined)
      .finally(() => (this.busy = false));
  }

  private async settle(choice: Choice): Promise<void> {
    const { product, variant: inUse } = choice;
    const rivals = this.variants.filter((variant) => variant !== inUse && canCompute(variant, product));
    // Batches go on while these compile. A rival that the driver refuses is left out.
    const [holder, prepared] = await Promise.all([
      this.trials.prepare(product, inUse, inUse),
      Promise.allSettled(rivals.map((variant) => this.trials.prepare(product, variant, inUse))),
    ]);
    const compiled = prepared.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));

    const start = this.now();
    const winner = race(holder, compiled, this.now);
    this.pause = winner.catch(() => undefined);
    choice.variant = await winner;
    this.allowance -= this.now() - start;
  }
}
