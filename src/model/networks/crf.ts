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

/** The legal moves of each tag in turn, so that a sum over them can stay in a register. */
interface Moves {
  /** Where each tag's moves begin, then the number of all. */
  firsts: Int32Array;
  /** The tag at each move's other end. */
  others: Int32Array;
  weights: Float64Array;
  /** e^weight */
  factors: Float64Array;
}

const SCRATCH_SIZE = 2 ** 15;

/** A finite score counts as at most this far below its token's best, so that some path always keeps a weight. */
const WIDEST_GAP = 200;
const NEGLIGIBLE = 1e-200;

/** A linear-chain CRF. Every `scores` is (tokens, tags), for one sentence, and may hold -Infinity. */
export class Crf {
  private readonly into: Moves;
  private readonly outOf: Moves;
  /** Lent to one lattice at a time, because making a typed array takes as long as several tokens do. */
  private readonly scratch = new Float64Array(SCRATCH_SIZE);

  /** `transitions` is (previous tag, next tag). */
  constructor(
    private readonly transitions: Float32Array,
    readonly tags: number,
  ) {
    const weightOf = (previous: number, next: number): number | undefined =>
      canFollow(previous, next) ? transitions[previous * tags + next] : undefined;
    this.into = movesOf(tags, (next, previous) => weightOf(previous, next));
    this.outOf = movesOf(tags, weightOf);
  }

  /** Viterbi. */
  bestPath(scores: Float32Array): Uint16Array {
    const { tags } = this;
    const { firsts, others, weights } = this.into;
    const best = this.room(scores.length);
    for (let tag = 0; tag < tags; tag++) best[tag] = scores[tag];
    let cameFrom = 0;
    const bestInto = (tag: number, earlierRow: number): number => {
      let most = -Infinity;
      for (let move = firsts[tag], end = firsts[tag + 1]; move < end; move++) {
        const score = best[earlierRow + others[move]] + weights[move];
        if (score <= most) continue;
        most = score;
        cameFrom = others[move];
      }
      return most;
    };
    for (let row = tags; row < scores.length; row += tags)
      for (let tag = 0; tag < tags; tag++) best[row + tag] = bestInto(tag, row - tags) + scores[row + tag];

    const path = new Uint16Array(scores.length / tags);
    const last = best.subarray(scores.length - tags, scores.length);
    path[path.length - 1] = last.indexOf(Math.max(...last));
    for (let i = path.length - 1; i > 0; i--) {
      bestInto(path[i], (i - 1) * tags);
      path[i - 1] = cameFrom;
    }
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
    const { tags } = this;
    const { firsts, others, factors } = this.into;
    const { gains, before, after, total } = this.lattice(scores);
    for (let i = 0; i < scores.length; i++) dScores[i] += sign * before[i] * after[i];
    for (let tag = 0; tag < tags; tag++) {
      for (let move = firsts[tag]; move < firsts[tag + 1]; move++) {
        const back = tags + tag - others[move];
        let sum = 0;
        for (let at = tags + tag; at < scores.length; at += tags)
          sum += before[at - back] * gains[at] * after[at];
        dTransitions[others[move] * tags + tag] += sign * factors[move] * sum;
      }
    }
    return total;
  }

  /** Forward–backward, with one exponential for each score. The result lasts until the next call. */
  private lattice(scores: Float32Array): Lattice {
    const { tags, into, outOf } = this;
    const { length } = scores;
    const all = this.room(3 * length + tags);
    const gains = all.subarray(0, length);
    const before = all.subarray(length, 2 * length);
    const after = all.subarray(2 * length, 3 * length);
    let total = 0;
    for (let row = 0; row < length; row += tags) {
      const end = row + tags;
      let best = -Infinity;
      for (let at = row; at < end; at++) if (scores[at] > best) best = scores[at];
      let sum = 0;
      for (let at = row; at < end; at++) {
        gains[at] = scores[at] === -Infinity ? 0 : Math.exp(Math.max(scores[at] - best, -WIDEST_GAP));
        sum += before[at] = gains[at] * (row ? sumOver(into, at - row, before, row - tags) : 1);
      }
      const inverse = 1 / sum;
      for (let at = row; at < end; at++) {
        before[at] *= inverse;
        gains[at] *= inverse;
      }
      total += best + Math.log(sum);
    }
    after.fill(1, -tags);
    const onwards = all.subarray(3 * length);
    for (let row = length - tags; row > 0; row -= tags) {
      for (let tag = 0; tag < tags; tag++) onwards[tag] = gains[row + tag] * after[row + tag];
      for (let tag = 0, at = row - tags; tag < tags; tag++, at++) {
        // The sum after a tag that no path reaches has no bound.
        after[at] = before[at] > NEGLIGIBLE ? sumOver(outOf, tag, onwards, 0) : 0;
      }
    }
    return { gains, before, after, total };
  }

  private room(size: number): Float64Array {
    return size <= SCRATCH_SIZE ? this.scratch : new Float64Array(size);
  }
}

/** `weightOf` gives nothing for an illegal move. */
function movesOf(tags: number, weightOf: (tag: number, other: number) => number | undefined): Moves {
  const [firsts, others, weights]: number[][] = [[0], [], []];
  for (let tag = 0; tag < tags; tag++) {
    for (let other = 0; other < tags; other++) {
      const weight = weightOf(tag, other);
      if (weight === undefined) continue;
      others.push(other);
      weights.push(weight);
    }
    firsts.push(others.length);
  }
  return {
    firsts: Int32Array.from(firsts),
    others: Int32Array.from(others),
    weights: Float64Array.from(weights),
    factors: Float64Array.from(weights, Math.exp),
  };
}

/** Over a tag's moves, each one's factor times the value of its other end in `row`. */
function sumOver({ firsts, others, factors }: Moves, tag: number, values: Float64Array, row: number): number {
  let sum = 0;
  for (let move = firsts[tag], end = firsts[tag + 1]; move < end; move++)
    sum += values[row + others[move]] * factors[move];
  return sum;
}
