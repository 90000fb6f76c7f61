import { badOption, checkCount } from '../../engine/check-option.js';
import type { Game, GameTypes } from '../../engine/game.js';
import { aCount, aFunction, checkOptions, namedFunctions, optional, orNone } from '../../engine/options.js';
import { seatPolicies } from '../../engine/policies.js';
import { runnerOf } from '../../engine/runner.js';
import { checkedFrom } from '../../engine/successors.js';
import { RollstepError } from '../../error.js';
import { copy } from '../../json/copy.js';
import { hashJson } from '../../json/hash-json.js';
import { derive } from '../../random/rng.js';
import { type Match, play, startMatch } from '../../replay/match.js';
import { createRun, DEFAULT_MAX_STEPS, RUN_OPTIONS, type RunOptions } from './run.js';
import { type Simulation, Totals } from './summary.js';

/** Which games `simulate` plays, and what it measures. */
export interface SimulateOptions<T extends GameTypes = GameTypes> extends RunOptions<T> {
  readonly games: number;
  /** The number of the first game. Default 0. */
  readonly first?: number | undefined;
  /** Numbers to take from each game's last state. */
  readonly measures?: Readonly<Record<string, (state: T['state'], config: T['config']) => number>> | undefined;
  /** Called after each game. Return `false` to stop and keep the games so far. */
  readonly onProgress?: ((progress: { readonly games: number }) => unknown) | undefined;
}

/** Plays many games on the fast runner, in constant memory, and sums them up. */
export function simulate<T extends GameTypes>(game: Game<T>, options: NoInfer<SimulateOptions<T>>): Simulation<T> {
  const runner = runnerOf(game);
  checkOptions('simulate', options, {
    ...RUN_OPTIONS,
    games: aCount(1),
    first: optional(aCount(0)),
    measures: orNone(namedFunctions),
    onProgress: orNone(aFunction),
  });
  const { policy, rng, games, first = 0, maxSteps = DEFAULT_MAX_STEPS, from, onProgress } = options;
  checkCount('first + games', first + games);
  const playGame = createRun<T>(runner, {
    ...options,
    from: checkedFrom(runner, from),
  });
  const measures = Object.entries(options.measures ?? {});

  const totals = new Totals();
  for (let index = first; index < first + games; index++) {
    const { state, steps, outcome } = playGame(index);
    totals.addGames(steps, 1);
    if (outcome) {
      totals.addResult(outcome.result, 1);
      totals.addScores(outcome.scores, 1);
    }
    for (let at = 0; at < measures.length; at++) {
      const [name, measure] = measures[at]!;
      const value = measure(measures.length > 1 ? copy(state) : state, game.config);
      if (!Number.isFinite(value)) throw badOption(`In game ${index}, the measure "${name}"`, 'a finite number', value);
      totals.addMeasure(name, value, value, value);
    }
    if (onProgress?.({ games: totals.games }) === false) break;
  }

  // A function is known by its source, so two closures that differ only in what they captured pass for one.
  const code = [...seatPolicies(runner, policy), ...measures.flat()].map(String);
  return totals.summary(hashJson([game.id, game.version, game.config, rng, maxSteps, from ?? null, code]), [
    [first, first + totals.games],
  ]);
}

/** Game number `index` of a run, as a match: to write its log, or to see what happened in it. */
export function simulatedMatch<T extends GameTypes>(
  game: Game<T>,
  index: number,
  options: NoInfer<Omit<RunOptions<T>, 'from'>>,
): Match<T> {
  checkOptions('simulatedMatch', options, RUN_OPTIONS);
  const actions: T['action'][] = [];
  createRun<T>(runnerOf(game), { ...options, from: undefined })(checkCount('index', index, 0), actions);
  return actions.reduce<Match<T>>(
    (match, action) => {
      const played = play(match, action);
      if (played.ok) return played.match;
      const problem = `In game ${index}, step ${match.length + 1} was simulated, but cannot be played: ${played.error.message}`;
      throw new RollstepError('broken-rule', `${problem} checkGame will show why.`);
    },
    startMatch(game, derive(options.rng, index)),
  );
}
