// Learns to rate actions by temporal differences (Sutton, 1988), as TD-Gammon did (Tesauro, 1995).
//
// Each seat mostly takes the action that it rates best. After each game, every rating is moved towards the best rating at
// the seat's next decision, and by a share of each later error. That is Q*(λ) (Harutyunyan and others, 2016). It assumes
// that a view holds what matters, since the bot has no memory.
import type { Dice } from '../../random/dice.js';
import { successor } from '../../runner/runner.js';
import { Input } from './features.js';
import { type Example, exampleOf, Learner } from './learner.js';
import { type Brain, kindOf, Rater } from './rater.js';
import type { Method, SelfPlay } from './self-play.js';

/** How fast the ratings are learnt. */
const PACE = { rate: 1, patience: 8000, replays: 4 };

/** The share of each later error that a rating is corrected by, which is the λ of TD(λ). */
const TRACE = 0.7;

/** The chance of a random action starts `EXPLORATION` above its floor, and half of that is gone after `EXPLORING_GAMES`. */
const EXPLORATION = 0.12;
const EXPLORING_GAMES = 3000;
const LEAST_EXPLORATION = 0.02;

/** That chance starts higher still by `CURIOSITY`, all of which is gone after `CURIOUS_GAMES`, so that each action is tried early. */
const [CURIOSITY, CURIOUS_GAMES] = [0.3, 500];

const explorationAfter = (games: number): number =>
  LEAST_EXPLORATION + EXPLORATION / (1 + games / EXPLORING_GAMES) + CURIOSITY * Math.max(0, 1 - games / CURIOUS_GAMES);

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

/** Trains a network's outputs to be the scores that its actions lead to. */
export class TemporalDifference implements Method {
  readonly learner: Learner;
  private readonly rater: Rater;
  private readonly input = new Input();
  private readonly decisions: Decision[] = [];

  /** `examples` is how many decisions the network has already learnt from. */
  constructor(
    private readonly selfPlay: SelfPlay,
    private readonly brain: Brain,
    private readonly dice: Dice,
    examples: number,
  ) {
    this.learner = new Learner(brain.network, PACE, dice, examples);
    this.rater = new Rater(selfPlay.runner, brain);
  }

  act(state: unknown, seat: number, actions: readonly unknown[], gameDice: Dice, experience: number): unknown {
    const { rater, input, dice, decisions } = this;
    const { live } = this.selfPlay;
    // A forced action teaches nothing, unless looking ahead takes the luck of its dice out of the lesson.
    if (actions.length === 1 && !rater.looksAhead(actions[0]))
      return successor(live, state, actions[0], gameDice, seat);
    const settled = this.selfPlay.settled(state, seat);
    const leftOut = rater.runner.hidden ? settled : 0;
    const greedy = rater.rate(live.view(state, seat), actions, seat);
    // A rating above the top score is an error, which would otherwise feed on itself.
    const best = Math.min(leftOut + rater.ratings[greedy]!, live.scoreRange[1]);
    const chosen = dice.int(0, 999_999) < explorationAfter(experience) * 1e6 ? explore(actions, dice) : greedy;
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

  /** Works backwards through the game's decisions, giving each its λ-return as a target. */
  learn(scores: readonly number[]): void {
    const { rater } = this;
    const returns = [...scores];
    for (const { seat, best, rating, example, viewer, settled } of this.decisions.splice(0).reverse()) {
      if (example) {
        const target = this.selfPlay.discounted(rater.convert(returns[seat]!, seat, viewer), settled);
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

/** Picks a kind of action at random, and then one action of that kind, so that a kind with many forms does not crowd out the rest. */
function explore(actions: readonly unknown[], dice: Dice): number {
  const kinds = actions.map(kindOf);
  const kind = dice.pick([...new Set(kinds)]);
  return dice.pick([...kinds.keys()].filter((index) => kinds[index] === kind));
}
