// `train`, which puts the parts of training together: a survey of the game by random play, then games of self-play that a
// learner fits a network to, and last a model of the result.
import type { Game, GameTypes, Policy } from '../../game/game.js';
import { copy } from '../../json/copy.js';
import type { Json } from '../../json/tree.js';
import { DerivedDice } from '../../random/derived-dice.js';
import { rollingDice } from '../../random/dice.js';
import { derive, openRng, type Rng } from '../../random/rng.js';
import { runnerOf } from '../../runner/runner.js';
import { aCount, aFunction, anRng, anything, checkOptions, optional, orNone } from '../../validation/options.js';
import { Contest } from './contest.js';
import { policyOf, readModel, untrainedModel } from './model.js';
import { surveyGame } from './survey.js';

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
  const start = from === undefined ? untrainedModel(surveyGame(runner, dice)) : readModel('train', runner, from);
  const contest = new Contest(runner, start, dice, new DerivedDice(rng));
  const results = contest.play();
  let meanScores: number[] = [];
  let games = 0;
  while (games < most) {
    const scores = results.next().value;
    const share = 1 / Math.min(++games, RECENT_GAMES);
    meanScores = scores.map((score, seat) => share * score + (1 - share) * (meanScores[seat] ?? 0));
    if (onProgress?.({ games, meanScores }) === false || shouldStop?.(games)) break;
  }
  const model = contest.model();
  return { policy: policyOf(game, model), games, model: () => copy(model) as unknown as Json };
}
