/** Finds the faster of two ways to the same result, by timing them on real work. */
export class Race {
  private runs = 0;
  /** Each way's best time for a unit of work. A pause, or code not yet optimised, can only add time. */
  private readonly paces = [Infinity, Infinity];

  get secondLeads(): boolean {
    return this.runs > 8 && this.paces[1] < this.paces[0];
  }

  /** `size` is the amount of work, in any unit. */
  run(size: number, work: (second: boolean) => void): void {
    // The one behind runs at the cubes: soon at first, then ever more rarely.
    const second = Number.isInteger(Math.cbrt(++this.runs)) !== this.secondLeads;
    const start = performance.now();
    work(second);
    this.paces[Number(second)] = Math.min(this.paces[Number(second)], (performance.now() - start) / size);
  }
}
