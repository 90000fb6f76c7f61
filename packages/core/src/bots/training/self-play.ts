// Plays the games that a bot trains on. One network takes every seat, from that seat's view alone. A `Method` chooses
// its actions and learns from the result, and this file sees to it that no game, and no bot, stalls for ever.
// With secrets, self-play finds strong play against itself, and not an equilibrium.
import type { Dice } from '../../random/dice.js';
import { earnedScores } from '../../runner/playout.js';
import { requireActions } from '../../runner/policies.js';
import { playoutRunnerOf, type Runner } from '../../runner/runner.js';
import type { Learner } from './learner.js';
import { isZeroSumUnder, settledScore } from './rater.js';
import type { Survey } from './survey.js';

/**
 * A score is discounted by this share over a typical game, so that of two ways to win the bot takes the quicker and does
 * not stall. A seat with rivals needs less of it, since they move the game on.
 */
const IMPATIENCE = 0.25;
const IMPATIENCE_WITH_RIVALS = 0.02;

/** Each game that stalls raises the discount for one decision by half, up to this share. */
const MAX_DISCOUNT = 0.03;

/** A game has stalled once it is four times as long as any that ended, but never before the first of these step counts, and always at the second. */
const [LEAST_STALL, MAX_STALL] = [300, 10_000];

/** Whatever takes the seats in a game of self-play. */
export interface Players {
  /** Chooses and plays one action, and returns the next state. `experience` is how many games came before this one. */
  act(state: unknown, seat: number, actions: readonly unknown[], gameDice: Dice, experience: number): unknown;
  /** Learns from the actions since the last call, which made up a game that ended with these scores. */
  learn(scores: readonly number[]): void;
}

/** A way to train a network in self-play. Its learner holds the weights that the bot will play by. */
export interface Method extends Players {
  readonly learner: Learner;
}

/** Plays games of one config, and keeps track of how long they take. */
export class SelfPlay {
  /** The runner whose states the players are given. */
  readonly live: Runner;
  private readonly isZeroSum: boolean;
  /**
   * What a game that never ends is worth, unless the game says what has been `earned`. It is less than a loss, or a bot
   * that has not yet learnt to win would be content to stall.
   */
  private readonly endless: number;
  /** The discount for one decision, and the least that it becomes once a game has stalled. */
  private discount: number;
  private readonly usualDiscount: number;
  private maxSteps: number;

  constructor(
    readonly runner: Runner,
    private readonly survey: Survey,
  ) {
    this.live = playoutRunnerOf(runner);
    this.isZeroSum = isZeroSumUnder(runner, survey);
    const worst = Math.max(runner.scoreRange[0], survey.offset - survey.scale);
    this.endless = this.isZeroSum ? survey.offset : worst - survey.scale / 2;
    this.usualDiscount = (runner.seats === 1 ? IMPATIENCE : IMPATIENCE_WITH_RIVALS) / Math.max(survey.decisions, 10);
    // Where points are earned along the way, a discount would make the bot grab them early, so it starts with none.
    this.discount = runner.earned ? 0 : this.usualDiscount;
    this.maxSteps = Math.max(LEAST_STALL, 8 * survey.decisions * runner.seats);
  }

  /** Plays one game, lets the players learn from it, and returns its scores. */
  play(players: Players, gameDice: Dice, experience: number): readonly number[] {
    const { live } = this;
    let state = live.copy.run(live.start(gameDice));
    let steps = 0;
    for (; steps < this.maxSteps && !live.outcome(state); steps++) {
      const seat = live.actor(state);
      state = players.act(state, seat, requireActions(live, state, seat), gameDice, experience);
    }

    const outcome = live.outcome(state);
    if (outcome) this.maxSteps = Math.max(this.maxSteps, Math.min(4 * steps, MAX_STALL));
    else this.discount = Math.min(MAX_DISCOUNT, Math.max(1.5 * this.discount, this.usualDiscount));
    const scores = outcome?.scores ?? earnedScores(live, state) ?? Array<number>(live.seats).fill(this.endless);
    players.learn(scores);
    return scores.map((score) => Math.max(score, live.scoreRange[0]));
  }

  /** Returns the `settledScore` of a state of `live`. */
  settled(state: unknown, seat: number): number {
    return settledScore(this.live, this.survey, state, seat);
  }

  /** Returns what a final score is worth one decision earlier, when `settled` of it was in hand. */
  discounted(score: number, settled: number): number {
    const floor = this.live.earned ? settled : this.endless;
    const ahead = score - floor;
    return floor + ahead * (ahead > 0 || this.isZeroSum ? 1 - this.discount : 1);
  }
}
