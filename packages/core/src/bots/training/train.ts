// Trains a bot by self-play, with temporal-difference learning (Sutton, 1988), as TD-Gammon did (Tesauro, 1995).
//
// One network plays every seat, from that seat's view alone, and mostly takes the action that it rates best. After each
// game, every rating is moved towards the best rating at the seat's next decision, and by a share of each later error.
// That is Q*(λ) (Harutyunyan and others, 2016). It assumes that a view holds what matters, since the bot has no memory.
// With secrets it finds strong play against itself, and not an equilibrium.
import type { Game, GameTypes, Policy } from '../../game/game.js';
import { copy } from '../../json/copy.js';
import type { Json } from '../../json/tree.js';
import { DerivedDice } from '../../random/derived-dice.js';
import { type Dice, rollingDice } from '../../random/dice.js';
import { derive, openRng, type Rng } from '../../random/rng.js';
import { earnedScores } from '../../runner/playout.js';
import { requireActions } from '../../runner/policies.js';
import { playoutRunnerOf, type Runner, runnerOf, successor } from '../../runner/runner.js';
import { aCount, aFunction, anRng, anything, checkOptions, optional, orNone } from '../../validation/options.js';
import { Input, ROOTS } from './features.js';
import { type Example, Learner } from './learner.js';
import { brainOf, policyOf, readModel, type Survey, writeModel } from './model.js';
import { UNITS } from './network.js';
import { type Brain, createOutcomes, forEachOutcome, kindOf, Rater, readable } from './rater.js';
import { type Shape, survey } from './shape.js';

/** How long `train` trains, and from what. */
export interface TrainOptions {
  /** The source of all chance in training. The same Rng and number of games give the same model. */
  readonly rng: Rng;
  /** How many games to play. The default is 10,000, or no limit if `shouldStop` is given. */
  readonly games?: number | undefined;
  /** Is asked after each game, with the number played. Return true to stop, as when time is up. By default it never stops. */
  readonly shouldStop?: ((games: number) => boolean) | undefined;
  /** A model of the same game and version to go on from, under any config. By default training starts from nothing. */
  readonly from?: unknown;
  /**
   * Is called after each game, with each seat's mean score in the latest few hundred. Return false to stop. By default
   * nothing is called.
   */
  readonly onProgress?:
    | ((progress: { readonly games: number; readonly meanScores: readonly number[] }) => unknown)
    | undefined;
}

/** A trained bot. */
export interface Training<T extends GameTypes = GameTypes> {
  readonly policy: Policy<T>;
  /** How many games this call played. */
  readonly games: number;
  /** Returns the bot as JSON, for `trainedPolicy` or for the option `from`. */
  model(this: void): Json;
}

const DEFAULT_GAMES = 10_000;

/** The mean scores that `onProgress` gets rest mostly on this many games. */
const RECENT_GAMES = 500;

/**
 * Trains a bot for any game by letting it play against itself. The bot sees only its own view, so it cannot cheat and
 * needs no sampler. A game's `earned` rule, if it has one, makes training faster.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { simulate, train } from 'rollstep/analysis';
 * import { duel } from 'rollstep/duel';
 *
 * const { policy, games } = train(duel, { rng: createRng(1), games: 20 });
 * console.log(games); // 20
 * console.log(simulate(duel, { policy, games: 5, rng: createRng(2) }).games); // 5
 * ```
 */
export function train<T extends GameTypes>(game: Game<T>, options: TrainOptions): Training<T> {
  const runner = runnerOf(game);
  checkOptions('train', options, {
    rng: anRng,
    games: optional(aCount(0)),
    shouldStop: orNone(aFunction),
    from: anything,
    onProgress: orNone(aFunction),
  });
  const { rng, shouldStop, from, onProgress, games: most = shouldStop ? Infinity : DEFAULT_GAMES } = options;
  const dice = rollingDice(openRng(derive(rng, 'training')));
  const start = from === undefined ? untrained(runner, dice) : readModel('train', runner, from);
  const brain = brainOf(start);
  const learner = new Learner(brain.network, dice, start.games * start.survey.decisions);
  const selfPlay = new SelfPlay(runner, brain, start.survey, learner, dice);

  // A model that goes on training under the same Rng must not meet the same dice again.
  const gameDice = new DerivedDice(rng);
  let meanScores: number[] = [];
  let games = 0;
  while (games < most) {
    gameDice.begin(start.games + games);
    const scores = selfPlay.play(gameDice.dice, start.games + games++);
    const share = 1 / Math.min(games, RECENT_GAMES);
    meanScores = scores.map((score, seat) => share * score + (1 - share) * (meanScores[seat] ?? 0));
    if (onProgress?.({ games, meanScores }) === false || shouldStop?.(games)) break;
  }
  const model = writeModel(runner, start.games + games, start.survey, brain.features, learner.weights());
  return { policy: policyOf(game, model), games, model: () => copy(model) as unknown as Json };
}

/** Random play goes on for this many steps before training, in whole games unless one is longer than `MAX_STEPS`. */
const SURVEY_STEPS = 3000;

/** A game of self-play is cut off after this many steps, or after three times as many as random play needs. */
const MAX_STEPS = 1000;

/** The survey looks at no more than this many actions of each decision. */
const SURVEYED_ACTIONS = 8;

/** Plays at random to see what the game's views, actions and scores are like, and returns a model that knows nothing else. */
function untrained(runner: Runner, dice: Dice): Parameters<typeof brainOf>[0] & { games: number } {
  const live = playoutRunnerOf(runner);
  const [view, action]: [Shape, Shape] = [{}, {}];
  const outcomes = createOutcomes();
  const wideKinds = new Set<string>();
  const scores: number[] = [];
  let [games, steps, decisions] = [0, 0, 0];
  for (; steps < SURVEY_STEPS; games++, steps++) {
    let state = live.copy.run(live.start(dice));
    for (const end = steps + MAX_STEPS; steps < end && !live.outcome(state); steps++) {
      const seat = live.actor(state);
      const actions = requireActions(live, state, seat);
      const seen = live.view(state, seat);
      survey(view, readable(runner, seen), runner.seats);
      for (let count = 0; count < Math.min(actions.length, SURVEYED_ACTIONS); count++) {
        const one = actions.length > SURVEYED_ACTIONS ? dice.pick(actions) : actions[count];
        survey(action, one, runner.seats);
        if (runner.hidden || wideKinds.has(kindOf(one))) continue;
        if (!forEachOutcome(outcomes, () => successor(runner, seen, one, outcomes.dice, seat)))
          wideKinds.add(kindOf(one));
      }
      if (actions.length > 1) decisions++;
      state = successor(live, state, dice.pick(actions), dice, seat);
    }
    scores.push(...(live.outcome(state)?.scores ?? earnedScores(live, state) ?? []));
  }

  const [min, max] = runner.scoreRange;
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  const spread = [highest - lowest, max - min].find((width) => width > 0 && width < Infinity) ?? 1;
  const offset =
    scores.length > 0 ? scores.reduce((sum, score) => sum + score) / scores.length : Number.isFinite(min) ? min : 0;
  return {
    games: 0,
    survey: {
      view,
      action,
      scale: spread,
      offset,
      wideKinds: [...wideKinds],
      decisions: Math.max(1, decisions / games / runner.seats),
    },
    features: [],
    rows: Array.from({ length: ROOTS }, () => []),
    output: Array.from({ length: UNITS }, (_, unit) => (unit % 2 === 0 ? 1 : -1) * INITIAL_OUTPUT),
  };
}

/** The size of each output weight before training, in the units of a model's weights. */
const INITIAL_OUTPUT = 3000;

/** The share of each later error that a rating is corrected by, which is the λ of TD(λ). */
const TRACE = 0.7;

/** The chance of a random action starts at `EXPLORATION`, and has halved after `EXPLORING_GAMES` games. */
const EXPLORATION = 0.2;
const EXPLORING_GAMES = 3000;
const LEAST_EXPLORATION = 0.02;

/** A score is discounted by this share over a typical game, so that of two ways to win the bot takes the quicker. */
const IMPATIENCE = 0.1;

/** One decision of a seat in a game of self-play. All of its numbers are on the scale of final scores. */
interface Decision {
  /** The input that stands for what the seat chose. There is none if the choice was looked ahead and ended the game. */
  readonly example: Example | undefined;
  /** The rating of that input, and the part of that rating that was already settled. */
  readonly rating: number;
  readonly settled: number;
  /** The best rating among the seat's actions. */
  readonly best: number;
}

/** Plays games in which the network takes every seat, and passes their lessons to the learner. */
class SelfPlay {
  private readonly live: Runner;
  private readonly rater: Rater;
  private readonly input = new Input();
  private readonly maxSteps: number;
  /** The score that a delay discounts towards, and that a game which is cut off gets, in a game with no `earned`. */
  private readonly worst: number;
  private discount: number;

  constructor(
    private readonly runner: Runner,
    private readonly brain: Brain,
    private readonly survey: Survey,
    private readonly learner: Learner,
    private readonly dice: Dice,
  ) {
    this.live = playoutRunnerOf(runner);
    this.rater = new Rater(runner, brain);
    this.maxSteps = Math.max(MAX_STEPS, 3 * survey.decisions * runner.seats);
    this.worst = Math.max(runner.scoreRange[0], survey.offset - survey.scale);
    // Where points are earned along the way, a discount would make the bot grab them early, so it has none at first.
    this.discount = runner.earned ? 0 : IMPATIENCE / Math.max(survey.decisions, 5);
  }

  /** Plays one game, learns from it, and returns its scores. `experience` is how many games came before it. */
  play(gameDice: Dice, experience: number): readonly number[] {
    const { runner, live, rater, input, dice, brain } = this;
    const exploration = LEAST_EXPLORATION + EXPLORATION / (1 + experience / EXPLORING_GAMES);
    const decisions: Decision[][] = Array.from({ length: runner.seats }, () => []);
    let state = live.copy.run(live.start(gameDice));
    let outcome = live.outcome(state);
    for (let step = 0; !outcome && step < this.maxSteps; step++) {
      const seat = live.actor(state);
      const actions = requireActions(live, state, seat);
      if (actions.length === 1) {
        state = successor(live, state, actions[0], gameDice, seat);
        outcome = live.outcome(state);
        continue;
      }
      const settled = live.earned ? live.earned(state)[seat]! : brain.offset;
      const leftOut = runner.hidden ? settled : 0;
      const greedy = rater.rate(live.view(state, seat), actions, seat);
      const best = leftOut + rater.ratings[greedy]!;
      const chosen = dice.int(0, 999_999) < exploration * 1e6 ? dice.int(0, actions.length - 1) : greedy;
      if (!rater.lookedAhead[chosen]) {
        input.copyFrom(rater.view);
        brain.features.readAction(input, actions[chosen]);
        decisions[seat]!.push({ example: exampleOf(input), rating: leftOut + rater.ratings[chosen]!, settled, best });
      }
      state = successor(live, state, actions[chosen], gameDice, seat);
      outcome = live.outcome(state);
      if (!rater.lookedAhead[chosen]) continue;
      if (outcome) {
        decisions[seat]!.push({ example: undefined, rating: outcome.scores[seat]!, settled, best });
      } else {
        const after = live.view(state, seat);
        const rating = rater.rateState(after, input, seat);
        decisions[seat]!.push({ example: exampleOf(input), rating, settled: rater.settled(after, seat), best });
      }
    }

    if (!outcome) this.discount = Math.max(this.discount, IMPATIENCE / Math.max(this.survey.decisions, 5));
    const scores = outcome?.scores ?? earnedScores(live, state) ?? decisions.map(() => this.worst);
    for (const [seat, own] of decisions.entries()) this.learnFrom(own, scores[seat]!);
    return scores;
  }

  /** Works backwards through one seat's decisions, giving each its λ-return as a target. */
  private learnFrom(decisions: readonly Decision[], score: number): void {
    let target = score;
    for (let at = decisions.length - 1; at >= 0; at--) {
      const { example, rating, settled, best } = decisions[at]!;
      if (example) {
        target -= this.discount * Math.max(0, target - (this.runner.earned ? settled : this.worst));
        example.target = (target - settled) / this.brain.scale;
        this.learner.learn(example);
      }
      target = best + TRACE * (target - rating);
    }
  }
}

function exampleOf({ count, features, amounts }: Input): Example {
  return { features: features.slice(0, count), amounts: amounts.slice(0, count), target: 0 };
}
