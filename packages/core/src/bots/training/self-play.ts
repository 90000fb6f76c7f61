// Trains a bot by self-play, with temporal-difference learning (Sutton, 1988), as TD-Gammon did (Tesauro, 1995).
//
// One network plays every seat, from that seat's view alone, and mostly takes the action that it rates best. After each
// game, every rating is moved towards the best rating at the seat's next decision, and by a share of each later error.
// That is Q*(λ) (Harutyunyan and others, 2016). It assumes that a view holds what matters, since the bot has no memory.
// With secrets it finds strong play against itself, and not an equilibrium.
import type { Dice } from '../../random/dice.js';
import { earnedScores } from '../../runner/playout.js';
import { requireActions } from '../../runner/policies.js';
import { playoutRunnerOf, type Runner, successor } from '../../runner/runner.js';
import { Input } from './features.js';
import type { Example, Learner } from './learner.js';
import { type Brain, kindOf, Rater } from './rater.js';
import type { Survey } from './survey.js';

/** The share of each later error that a rating is corrected by, which is the λ of TD(λ). */
const TRACE = 0.7;

/** The chance of a random action starts `EXPLORATION` above its floor, and half of that is gone after `EXPLORING_GAMES`. */
const EXPLORATION = 0.12;
const EXPLORING_GAMES = 3000;
const LEAST_EXPLORATION = 0.02;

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

/** One decision in a game of self-play. Its ratings are estimates of the final score of the seat that decided. */
interface Decision {
  readonly seat: number;
  /** The best rating among the seat's actions, and the rating of what came of the action that it played. */
  readonly best: number;
  readonly rating: number;
  /** The input behind `rating`. There is none if the action was looked ahead and ended the game. */
  readonly example: Example | undefined;
  /** The seat whose view that input is of, and the part of that seat's score that was already settled. */
  readonly viewer: number;
  readonly settled: number;
}

/** Plays games in which the network takes every seat, and passes their lessons to the learner. */
export class SelfPlay {
  private readonly live: Runner;
  private readonly rater: Rater;
  private readonly input = new Input();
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
    private readonly runner: Runner,
    private readonly brain: Brain,
    survey: Survey,
    private readonly learner: Learner,
    private readonly dice: Dice,
  ) {
    this.live = playoutRunnerOf(runner);
    this.rater = new Rater(runner, brain);
    const worst = Math.max(runner.scoreRange[0], survey.offset - survey.scale);
    this.endless = this.rater.isZeroSum ? survey.offset : worst - survey.scale / 2;
    this.usualDiscount = (runner.seats === 1 ? IMPATIENCE : IMPATIENCE_WITH_RIVALS) / Math.max(survey.decisions, 10);
    // Where points are earned along the way, a discount would make the bot grab them early, so it starts with none.
    this.discount = runner.earned ? 0 : this.usualDiscount;
    this.maxSteps = Math.max(LEAST_STALL, 8 * survey.decisions * runner.seats);
  }

  /** Plays one game, learns from it, and returns its scores. `experience` is how many games came before it. */
  play(gameDice: Dice, experience: number): readonly number[] {
    const { live, rater } = this;
    const exploration = LEAST_EXPLORATION + EXPLORATION / (1 + experience / EXPLORING_GAMES);
    const decisions: Decision[] = [];
    let state = live.copy.run(live.start(gameDice));
    let steps = 0;
    for (; steps < this.maxSteps && !live.outcome(state); steps++) {
      const seat = live.actor(state);
      const actions = requireActions(live, state, seat);
      // A forced action teaches nothing, unless looking ahead takes the luck of its dice out of the lesson.
      const isForced = actions.length === 1 && !rater.looksAhead(actions[0]);
      state = isForced
        ? successor(live, state, actions[0], gameDice, seat)
        : this.decide(state, seat, actions, exploration, gameDice, decisions);
    }

    const outcome = live.outcome(state);
    if (outcome) this.maxSteps = Math.max(this.maxSteps, Math.min(4 * steps, MAX_STALL));
    else this.discount = Math.min(MAX_DISCOUNT, Math.max(1.5 * this.discount, this.usualDiscount));
    const scores = outcome?.scores ?? earnedScores(live, state) ?? Array<number>(live.seats).fill(this.endless);
    this.learnFrom(decisions, scores);
    return scores.map((score) => Math.max(score, live.scoreRange[0]));
  }

  /** Chooses and plays one action, adds the decision to `decisions`, and returns the next state. */
  private decide(
    state: unknown,
    seat: number,
    actions: readonly unknown[],
    exploration: number,
    gameDice: Dice,
    decisions: Decision[],
  ): unknown {
    const { live, rater, input, dice } = this;
    const settled = live.earned ? live.earned(state)[seat]! : this.brain.offset;
    const leftOut = this.runner.hidden ? settled : 0;
    const greedy = rater.rate(live.view(state, seat), actions, seat);
    // A rating above the top score is an error, which would otherwise feed on itself.
    const best = Math.min(leftOut + rater.ratings[greedy]!, live.scoreRange[1]);
    const chosen = dice.int(0, 999_999) < exploration * 1e6 ? explore(actions, dice) : greedy;
    if (!rater.lookedAhead[chosen]) {
      input.copyFrom(rater.view);
      this.brain.features.readAction(input, actions[chosen]);
      decisions.push({
        seat,
        best,
        rating: leftOut + rater.ratings[chosen]!,
        example: exampleOf(input),
        viewer: seat,
        settled,
      });
      return successor(live, state, actions[chosen], gameDice, seat);
    }

    const next = successor(live, state, actions[chosen], gameDice, seat);
    const outcome = live.outcome(next);
    if (outcome) {
      decisions.push({ seat, best, rating: outcome.scores[seat]!, example: undefined, viewer: seat, settled });
    } else {
      const after = live.view(next, seat);
      const [rating, viewer] = [rater.rateState(after, input, seat), rater.viewerOf(after, seat)];
      decisions.push({ seat, best, rating, example: exampleOf(input), viewer, settled: rater.settled(after, viewer) });
    }
    return next;
  }

  /** Works backwards through a game's decisions, giving each its λ-return as a target. */
  private learnFrom(decisions: readonly Decision[], scores: readonly number[]): void {
    const { rater } = this;
    const returns = [...scores];
    for (let at = decisions.length - 1; at >= 0; at--) {
      const { seat, best, rating, example, viewer, settled } = decisions[at]!;
      if (example) {
        const floor = this.runner.earned ? settled : this.endless;
        const ahead = rater.convert(returns[seat]!, seat, viewer) - floor;
        const target = floor + ahead * (ahead > 0 || rater.isZeroSum ? 1 - this.discount : 1);
        example.target = (target - settled) / this.brain.scale;
        this.learner.learn(example);
        returns[seat] = rater.convert(target, viewer, seat);
      }
      returns[seat] = best + TRACE * (returns[seat]! - rating);
      // In a zero-sum game a decision tells as much about the rival's prospects.
      if (rater.isZeroSum) returns[1 - seat] = rater.convert(returns[seat], seat, 1 - seat);
    }
  }
}

function exampleOf({ count, features, amounts }: Input): Example {
  return { count, features: features.slice(0, count), amounts: amounts.slice(0, count), target: 0 };
}

/** Picks a kind of action at random, and then one action of that kind, so that a kind with many forms does not crowd out the rest. */
function explore(actions: readonly unknown[], dice: Dice): number {
  const kinds = actions.map(kindOf);
  const kind = dice.pick([...new Set(kinds)]);
  return dice.pick([...kinds.keys()].filter((index) => kinds[index] === kind));
}
