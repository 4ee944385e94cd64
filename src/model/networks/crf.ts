// Lafferty, McCallum and Pereira, "Conditional Random Fields", 2001, over the legal BIOES moves only.
import { canFollow } from '../../text/tags.ts';

/** Sums over paths. Each row is rescaled, so that they need no logarithms. */
interface Lattice {
  /** (tokens, tags): e^score, relative to the token's `before`. */
  gains: Float64Array;
  /** (tokens, tags): of the paths up to a token, which count its own score. */
  before: Float64Array;
  /** (tokens, tags): of the paths on from it. `before` times this is a tag's probability. */
  after: Float64Array;
  /** The logarithm of the sum over all paths. */
  total: number;
}

/** A finite score counts as at most this far below its token's best, so that some path always keeps a weight. */
const WIDEST_GAP = 200;
const NEGLIGIBLE = 1e-200;

/** A linear-chain CRF. Every `scores` is (tokens, tags), for one sentence, and may hold -Infinity. */
export class Crf {
  /** The legal moves, as parallel lists. */
  private readonly sources: Int32Array;
  private readonly targets: Int32Array;
  private readonly weights: Float64Array;
  private readonly factors: Float64Array;

  /** `transitions` is (previous tag, next tag). */
  constructor(
    private readonly transitions: Float32Array,
    readonly tags: number,
  ) {
    const moves = Int32Array.from(transitions.keys()).filter((at) =>
      canFollow(Math.floor(at / tags), at % tags),
    );
    this.sources = moves.map((at) => Math.floor(at / tags));
    this.targets = moves.map((at) => at % tags);
    this.weights = Float64Array.from(moves, (at) => transitions[at]);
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
    const { tags, transitions } = this;
    const { gains, before, after } = this.lattice(scores);
    return ranges.map(({ from, to }) => {
      let share = before[from * tags + path[from]];
      for (let i = from + 1; i < to; i++)
        share *= Math.exp(transitions[path[i - 1] * tags + path[i]]) * gains[i * tags + path[i]];
      return Math.min(1, share * after[(to - 1) * tags + path[to - 1]]);
    });
  }

  /** (tokens, tags): each tag's probability, over all paths. */
  marginals(scores: Float32Array): Float64Array {
    const { before, after } = this.lattice(scores);
    return before.map((share, at) => share * after[at]);
  }

  /** The negative log-likelihood of `path`. Its gradients are added to `dScores` and `dTransitions`. */
  loss(scores: Float32Array, path: Uint16Array, dScores: Float32Array, dTransitions: Float32Array): number {
    const { tags } = this;
    let loss = this.addExpectations(scores, 1, dScores, dTransitions);
    for (let i = 0; i < path.length; i++) {
      loss -= scores[i * tags + path[i]];
      dScores[i * tags + path[i]]--;
      if (!i) continue;
      loss -= this.transitions[path[i - 1] * tags + path[i]];
      dTransitions[path[i - 1] * tags + path[i]]--;
    }
    return loss;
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
    const { gains, before, after, total } = this.lattice(scores);
    for (let i = 0; i < scores.length; i++) dScores[i] += sign * before[i] * after[i];
    for (let move = 0; move < factors.length; move++) {
      const back = tags + targets[move] - sources[move];
      let sum = 0;
      for (let at = tags + targets[move]; at < scores.length; at += tags)
        sum += before[at - back] * gains[at] * after[at];
      dTransitions[sources[move] * tags + targets[move]] += sign * factors[move] * sum;
    }
    return total;
  }

  /** Forward–backward, with one exponential for each score. */
  private lattice(scores: Float32Array): Lattice {
    const { tags, sources, targets, factors } = this;
    const { length } = scores;
    const all = new Float64Array(3 * length);
    const [gains, before, after] = [0, 1, 2].map((part) => all.subarray(part * length, (part + 1) * length));
    let total = 0;
    before.fill(1, 0, tags);
    for (let row = 0; row < length; row += tags) {
      const end = row + tags;
      if (row) {
        for (let move = 0; move < factors.length; move++)
          before[row + targets[move]] += before[row - tags + sources[move]] * factors[move];
      }
      let best = -Infinity;
      for (let at = row; at < end; at++) if (scores[at] > best) best = scores[at];
      let sum = 0;
      for (let at = row; at < end; at++) {
        if (scores[at] !== -Infinity) gains[at] = Math.exp(Math.max(scores[at] - best, -WIDEST_GAP));
        sum += before[at] *= gains[at];
      }
      const inverse = 1 / sum;
      for (let at = row; at < end; at++) {
        before[at] *= inverse;
        gains[at] *= inverse;
      }
      total += best + Math.log(sum);
    }
    after.fill(1, -tags);
    for (let row = length - tags; row > 0; row -= tags) {
      for (let move = 0; move < factors.length; move++) {
        const source = row - tags + sources[move];
        const target = row + targets[move];
        // The sum after a tag that no path reaches has no bound.
        if (before[source] > NEGLIGIBLE) after[source] += factors[move] * gains[target] * after[target];
      }
    }
    return { gains, before, after, total };
  }
}
