// Rates each legal action by flat Monte Carlo search: it plays many games that begin with the action, and averages
// their scores. A rating assumes that play continues by one of the given policies, which need not be best play.

import type { Added } from '../../api/added-members.js';
import type { Game, GameTypes, Policy } from '../../game/game.js';
import type { Rng } from '../../random/rng.js';
import { earnedScores } from '../../runner/playout.js';
import { randomPolicy, type Warned, warningsFrom } from '../../runner/policies.js';
import { checkedState, runnerOf } from '../../runner/runner.js';
import { aCount, anRng, aPolicy, checkOptions, optional } from '../../validation/options.js';
import { boundedMeanInterval, type Interval, Moments, meanInterval } from './intervals.js';
import { createRun } from './run.js';

/** How `estimate` plays on after each action. */
export interface EstimateOptions<T extends GameTypes = GameTypes> {
  /**
   * The policies that play the rest of each game. Each is tried in all the seats, and an action is rated by the policy
   * that does best after it. Default: `[randomPolicy]`.
   */
  readonly policies?: readonly Policy<T>[] | undefined;
  /** The source of the dice. Every action is tried on the same seeds. */
  readonly rng: Rng;
  /** The number of games to play for each pair of an action and a policy. Default 1,000. */
  readonly games?: number | undefined;
  /** A game is cut off after this many steps, and scores what is `earned`, or else the lowest score. Default 1,000. */
  readonly maxSteps?: number | undefined;
}

/** An action, with seat 0's mean score in games that begin with it. */
export interface Estimate<T extends GameTypes = GameTypes> extends Warned, Added<EstimateAdditions> {
  readonly action: T['action'];
  readonly score: number;
  /** A 95% confidence interval for `score`. */
  readonly interval: Interval;
}

interface EstimateAdditions {
  /**
   * How many of the action's games were cut off at `maxSteps`. `score` counts them as if they had ended there, and
   * `interval` allows for any ending.
   */
  readonly cutOff: number;
}

/**
 * Rates the legal actions in a state by simulation, as a solution's `advise` does exactly. Use it for a game that is
 * too large to solve. The best action for the seat to move comes first.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { estimate } from 'rollstep/analysis';
 * import { dragon } from 'rollstep/dragon';
 *
 * const state = { player: { health: 1 }, dragon: { health: 1 } };
 * const ratings = estimate(dragon, state, { rng: createRng(1), games: 200 });
 * console.log(ratings.at(-1).action.type); // wait
 * ```
 */
export function estimate<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  options: NoInfer<EstimateOptions<T>>,
): Estimate<T>[] {
  return estimateWithActor(game, state, options).map(([rating]) => rating);
}

/** Does what `estimate` does, and gives with each action the mean score of the seat that plays it. */
export function estimateWithActor<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  options: NoInfer<EstimateOptions<T>>,
): [rating: Estimate<T>, actorScore: number][] {
  const runner = runnerOf(game);
  checkOptions('estimate', options, {
    policies: optional([
      'a list of one policy or more',
      (value) => Array.isArray(value) && value.length > 0 && aPolicy[1](value),
    ]),
    rng: anRng,
    games: optional(aCount(1)),
    maxSteps: optional(aCount(1)),
  });
  const { policies = [randomPolicy], rng, games = 1000, maxSteps = 1000 } = options;
  const from = checkedState(runner, "estimate's state", state);
  const players = policies.map((policy) => createRun<T>(runner, { policy, rng, maxSteps, from }));
  const [min, max] = runner.scoreRange;
  const actor = runner.actor(from);
  let lowest = Infinity;

  function sampleOf(playGame: (typeof players)[number], action: unknown): Sample {
    const sample = { action, actorSum: 0, seat0Sum: 0, ended: new Moments(), steps: 0, cutOff: 0, unscored: 0 };
    for (let index = 0; index < games; index++) {
      const { outcome, state: last, steps } = playGame(index, undefined, action);
      const scores = outcome?.scores ?? earnedScores(runner, last);
      sample.steps += steps;
      if (outcome) sample.ended.add(outcome.scores[0]!);
      else sample.cutOff++;
      if (scores) lowest = Math.min(lowest, ...scores);
      if (scores || min > -Infinity) add(sample, scores?.[actor] ?? min, scores?.[0] ?? min, 1);
      else sample.unscored++;
    }
    return sample;
  }

  const samples = game.actions(state).map((action) => players.map((playGame) => sampleOf(playGame, action)));
  // If the score range has no minimum, an unscored game gets the lowest score that any game produced.
  const fallbackScore = lowest < Infinity ? lowest : Math.min(0, max);
  for (const sample of samples.flat()) add(sample, fallbackScore, fallbackScore, sample.unscored);

  /** Returns the interval that the sample would have if every cut-off game ended with the score `end`. */
  function intervalIf({ ended, seat0Sum, cutOff }: Sample, end: number): Interval {
    if (cutOff > 0 && !Number.isFinite(end)) return { lower: min, upper: max, confidence: 0.95 };
    const moments = Object.assign(new Moments(), ended);
    moments.add(end, cutOff);
    if (min === -Infinity || max === Infinity) return meanInterval(moments, [min, max]);
    return boundedMeanInterval(Math.max(min, cutOff > 0 ? moments.mean : seat0Sum / games), games, [min, max]);
  }

  function intervalOf(sample: Sample, score: number): Interval {
    const { lower, confidence } = intervalIf(sample, min);
    return { lower: Math.min(lower, score), upper: Math.max(intervalIf(sample, max).upper, score), confidence };
  }

  const bestFirst = (a: Sample, b: Sample): number => b.actorSum - a.actorSum || a.steps - b.steps;
  return samples
    .map((ofAction) => ofAction.sort(bestFirst)[0]!)
    .sort(bestFirst)
    .map((sample) => {
      const score = Math.max(min, sample.seat0Sum / games);
      const rating = {
        action: sample.action,
        score,
        interval: intervalOf(sample, score),
        cutOff: sample.cutOff,
        ...warningsFrom(policies),
      };
      return [rating, sample.actorSum / games];
    });
}

/** An action's games under one policy, with sums of the actor's score, seat 0's score, and the steps. */
interface Sample {
  readonly action: unknown;
  actorSum: number;
  seat0Sum: number;
  /** The mean and spread of seat 0's score in the games that ended. */
  readonly ended: Moments;
  steps: number;
  cutOff: number;
  /** The number of cut-off games with no score, because the rules define neither `earned` nor a lowest score. */
  unscored: number;
}

function add(sample: Sample, actorScore: number, seat0Score: number, times: number): void {
  sample.actorSum += actorScore * times;
  sample.seat0Sum += seat0Score * times;
}
