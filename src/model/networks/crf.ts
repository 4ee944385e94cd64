// Lafferty, McCallum and Pereira, "Conditional Random Fields", 2001, over the legal BIOES moves only.
import { canFollow } from '../../text/tags.ts';

/** Log-sums over paths, (tokens, tags). `before` counts the token's own score and `after` does not. */
interface Lattice {
  before: Float64Array;
  after: Float64Array;
  total: number;
}

/** A linear-chain CRF. Every `scores` is (tokens, tags), for one sentence, and may hold -Infinity. */
export class Crf {
  /** The legal moves, as parallel lists. */
  private readonly sources: number[] = [];
  private readonly targets: number[] = [];
  private readonly weights: number[] = [];
  private readonly factors: number[];

  /** `transitions` is (previous tag, next tag). */
  constructor(
    private readonly transitions: Float32Array,
    readonly tags: number,
  ) {
    for (let source = 0; source < tags; source++) {
      for (let target = 0; target < tags; target++) {
        if (!canFollow(source, target)) continue;
        this.sources.push(source);
        this.targets.push(target);
        this.weights.push(transitions[source * tags + target]);
      }
    }
    this.factors = this.weights.map(Math.exp);
  }

  /** Viterbi. */
  bestPath(scores: Float32Array): Uint16Array {
    const { tags, sources, targets, weights } = this;
    const length = scores.length / tags;
    const cameFrom = new Uint16Array(scores.length);
    const best = Float64Array.from(scores.subarray(0, tags));
    const next = new Float64Array(tags);
    for (let row = tags; row < scores.length; row += tags) {
      next.fill(-Infinity);
      for (let move = 0; move < weights.length; move++) {
        const score = best[sources[move]] + weights[move];
        if (score <= next[targets[move]]) continue;
        next[targets[move]] = score;
        cameFrom[row + targets[move]] = sources[move];
      }
      for (let tag = 0; tag < tags; tag++) best[tag] = next[tag] + scores[row + tag];
    }
    const path = new Uint16Array(length);
    path[length - 1] = best.indexOf(Math.max(...best));
    for (let i = length - 1; i > 0; i--) path[i - 1] = cameFrom[i * tags + path[i]];
    return path;
  }

  /** For each range of tokens, the probability that all of it has the tags that `path` gives it. */
  probabilities(
    scores: Float32Array,
    path: Uint16Array,
    ranges: readonly { from: number; to: number }[],
  ): number[] {
    const { before, after, total } = this.lattice(scores);
    return ranges.map(({ from, to }) => {
      const outer = before[from * this.tags + path[from]] + after[(to - 1) * this.tags + path[to - 1]];
      return Math.min(1, Math.exp(outer + this.movesScore(scores, path, from, to) - total));
    });
  }

  /** The negative log-likelihood of `path`. Its gradients are added to `dScores` and `dTransitions`. */
  loss(scores: Float32Array, path: Uint16Array, dScores: Float32Array, dTransitions: Float32Array): number {
    const { tags } = this;
    const total = this.addExpectations(scores, 1, dScores, dTransitions);
    path.forEach((tag, i) => {
      dScores[i * tags + tag]--;
      if (i) dTransitions[path[i - 1] * tags + tag]--;
    });
    return total - scores[path[0]] - this.movesScore(scores, path, 0, path.length);
  }

  /** The same for all the paths that `allowed`, a copy of `scores` with more tags ruled out, leaves open. */
  partialLoss(
    scores: Float32Array,
    allowed: Float32Array,
    dScores: Float32Array,
    dTransitions: Float32Array,
  ): number {
    return (
      this.addExpectations(scores, 1, dScores, dTransitions) -
      this.addExpectations(allowed, -1, dScores, dTransitions)
    );
  }

  /** Adds `sign` times the expected count of each tag and move, and returns the log-sum over all paths. */
  private addExpectations(
    scores: Float32Array,
    sign: number,
    dScores: Float32Array,
    dTransitions: Float32Array,
  ): number {
    const { tags, sources, targets, factors } = this;
    const { before, after, total } = this.lattice(scores);
    for (let i = 0; i < scores.length; i++) dScores[i] += sign * Math.exp(before[i] + after[i] - total);

    const [left, right] = [new Float64Array(tags), new Float64Array(tags)];
    for (let i = 1; i * tags < scores.length; i++) {
      left.set(before.subarray((i - 1) * tags, i * tags));
      for (let tag = 0; tag < tags; tag++) right[tag] = scores[i * tags + tag] + after[i * tags + tag];
      const scale = sign * Math.exp(exponentiate(left) + exponentiate(right) - total);
      for (let move = 0; move < factors.length; move++) {
        dTransitions[sources[move] * tags + targets[move]] +=
          left[sources[move]] * factors[move] * right[targets[move]] * scale;
      }
    }
    return total;
  }

  /** What the tokens after `from` add to a path's score. */
  private movesScore(scores: Float32Array, path: Uint16Array, from: number, to: number): number {
    let sum = 0;
    for (let i = from + 1; i < to; i++) {
      sum += this.transitions[path[i - 1] * this.tags + path[i]] + scores[i * this.tags + path[i]];
    }
    return sum;
  }

  /** Forward–backward. */
  private lattice(scores: Float32Array): Lattice {
    const { tags, sources, targets, factors } = this;
    const before = Float64Array.from(scores);
    const after = new Float64Array(scores.length);
    const [known, sums] = [new Float64Array(tags), new Float64Array(tags)];
    const spread = (from: number[], to: number[], out: Float64Array, row: number): void => {
      const shift = exponentiate(known);
      sums.fill(0);
      for (let move = 0; move < factors.length; move++) sums[to[move]] += known[from[move]] * factors[move];
      for (let tag = 0; tag < tags; tag++) out[row + tag] += shift + Math.log(sums[tag]);
    };
    for (let row = tags; row < scores.length; row += tags) {
      for (let tag = 0; tag < tags; tag++) known[tag] = before[row - tags + tag];
      spread(sources, targets, before, row);
    }
    for (let row = scores.length - tags; row > 0; row -= tags) {
      for (let tag = 0; tag < tags; tag++) known[tag] = after[row + tag] + scores[row + tag];
      spread(targets, sources, after, row - tags);
    }
    known.set(before.subarray(-tags));
    const shift = exponentiate(known);
    return { before, after, total: shift + Math.log(known.reduce((sum, value) => sum + value)) };
  }
}

/** Replaces each logarithm by its value relative to the largest, and returns that largest logarithm. */
function exponentiate(logs: Float64Array): number {
  let largest = -Infinity;
  for (let i = 0; i < logs.length; i++) if (logs[i] > largest) largest = logs[i];
  for (let i = 0; i < logs.length; i++) logs[i] = Math.exp(logs[i] - largest);
  return largest;
}
