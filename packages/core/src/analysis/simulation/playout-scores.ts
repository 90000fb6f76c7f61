import type { Runner } from '../../engine/runner.js';
import { earnedScores } from './cut-off.js';

/** The scores of one search's playouts. They are judged against each other, since the range may be far wider, or infinite. */
export class PlayoutScores {
  private lowest = Infinity;
  private highest = -Infinity;
  private readonly cutOff: readonly number[] | undefined;

  constructor(private readonly runner: Runner) {
    const [min, max] = runner.scoreRange;
    const score = runner.seats === 1 ? min : min / 2 + max / 2;
    this.cutOff = Number.isFinite(score) ? Array.from({ length: runner.seats }, () => score) : undefined;
  }

  /**
   * Each seat's score. A game that is cut off keeps what is earned, or else is lost for one seat and drawn for several.
   * Where an infinite range has no number for that, there are no scores, and `unscored` stands in.
   */
  record(final: readonly number[] | undefined, state: unknown): readonly number[] | undefined {
    const scores = final ?? earnedScores(this.runner, state) ?? this.cutOff;
    for (const score of scores ?? []) {
      this.lowest = Math.min(this.lowest, score);
      this.highest = Math.max(this.highest, score);
    }
    return scores;
  }

  spread(): number {
    const { lowest, highest } = this;
    if (highest < lowest) return 1;
    return highest > lowest ? highest - lowest : Math.max(1, Math.abs(highest));
  }

  /** What a playout with no scores is worth, by those so far: less than any for one seat, and their middle for several. */
  unscored(): number {
    const { lowest, highest } = this;
    if (highest < lowest) return 0;
    return this.runner.seats === 1 ? lowest - this.spread() : lowest / 2 + highest / 2;
  }
}
