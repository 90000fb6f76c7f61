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
  /** Ways to play on, each tried for all seats. An action is rated by the one that does best after it. Default: at random. */
  readonly policies?: readonly Policy<T>[] | undefined;
  readonly rng: Rng;
  /** For each action and policy. Default 1,000. */
  readonly games?: number | undefined;
  /** A game is cut off after this many steps, and scores what is `earned`, or else the lowest score. Default 1,000. */
  readonly maxSteps?: number | undefined;
}

/** An action, with seat 0's mean score in games that begin with it. */
export interface Estimate<T extends GameTypes = GameTypes> extends Warned, Added<EstimateAdditions> {
  readonly action: T['action'];
  readonly score: number;
  readonly interval: Interval;
}

interface EstimateAdditions {
  /** How many of its games were cut off. The score counts them as if they had ended there, and the interval allows them any end. */
  readonly cutOff: number;
}

/** What `advise` gives, by simulation, for a game too large to solve. The best action for the actor is first. */
export function estimate<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  options: NoInfer<EstimateOptions<T>>,
): Estimate<T>[] {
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
  const tables = policies.map((policy) => createRun<T>(runner, { policy, rng, maxSteps, from }));
  const [min, max] = runner.scoreRange;
  const actor = runner.actor(from);
  let lowest = Infinity;

  function sampleOf(playGame: (typeof tables)[number], action: unknown): Sample {
    const sample = { action, actor: 0, first: 0, ended: new Moments(), steps: 0, cutOff: 0, unscored: 0 };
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

  const samples = game.actions(state).map((action) => tables.map((table) => sampleOf(table, action)));
  // A range with no lowest score leaves the lowest that came up.
  const standIn = lowest < Infinity ? lowest : Math.min(0, max);
  for (const sample of samples.flat()) add(sample, standIn, standIn, sample.unscored);

  /** The interval if every game that was cut off were to end with this score. */
  function intervalIf({ ended, first, cutOff }: Sample, end: number): Interval {
    if (cutOff > 0 && !Number.isFinite(end)) return { lower: min, upper: max, confidence: 0.95 };
    const moments = Object.assign(new Moments(), ended);
    moments.add(end, cutOff);
    if (min === -Infinity || max === Infinity) return meanInterval(moments, [min, max]);
    return boundedMeanInterval(Math.max(min, cutOff > 0 ? moments.mean : first / games), games, [min, max]);
  }

  function intervalOf(sample: Sample, score: number): Interval {
    const { lower, confidence } = intervalIf(sample, min);
    return { lower: Math.min(lower, score), upper: Math.max(intervalIf(sample, max).upper, score), confidence };
  }

  const bestFirst = (a: Sample, b: Sample): number => b.actor - a.actor || a.steps - b.steps;
  return samples
    .map((ofAction) => ofAction.sort(bestFirst)[0]!)
    .sort(bestFirst)
    .map((sample) => {
      const score = Math.max(min, sample.first / games);
      return {
        action: sample.action,
        score,
        interval: intervalOf(sample, score),
        cutOff: sample.cutOff,
        ...warningsFrom(policies),
      };
    });
}

/** An action's games under one policy, with sums of the actor's score, seat 0's score, and the steps. */
interface Sample {
  readonly action: unknown;
  actor: number;
  first: number;
  /** Of seat 0's score in the games that ended. */
  readonly ended: Moments;
  steps: number;
  cutOff: number;
  /** The games that were cut off with nothing earned, and no lowest score to give them. */
  unscored: number;
}

function add(sample: Sample, actor: number, first: number, times: number): void {
  sample.actor += actor * times;
  sample.first += first * times;
}
