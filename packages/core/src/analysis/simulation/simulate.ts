import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes } from '../../game/game.js';
import { copy } from '../../json/copy.js';
import { type Match, play, startMatch } from '../../match/match.js';
import { derive } from '../../random/rng.js';
import { seatPolicies, warningsFrom } from '../../runner/policies.js';
import { checkedFrom, runnerOf } from '../../runner/runner.js';
import {
  aCount,
  aFunction,
  aString,
  badOption,
  checkOptions,
  checkValue,
  namedFunctions,
  optional,
  orNone,
} from '../../validation/options.js';
import { identify } from './identity.js';
import { createRun, RUN_OPTIONS, type RunOptions } from './run.js';
import { type Simulation, Totals } from './summary.js';

/** Which games `simulate` plays, and what it measures. */
export interface SimulateOptions<T extends GameTypes = GameTypes> extends RunOptions<T> {
  readonly games: number;
  /** The number of the first game. Default 0. */
  readonly first?: number | undefined;
  /** Numbers to take from each game's last state. */
  readonly measures?: Readonly<Record<string, (state: T['state'], config: T['config']) => number>> | undefined;
  /** Names each game's group, from its last state. There may be up to 10,000 groups. */
  readonly groupBy?: ((state: T['state'], config: T['config']) => string) | undefined;
  /** Stands for the run's functions when parts are merged, in place of their source text, which differs between runtimes. */
  readonly runName?: string | undefined;
  /** Called after each game. Return `false` to stop and keep the games so far. */
  readonly onProgress?: ((progress: { readonly games: number }) => unknown) | undefined;
}

/** `SimulateOptions`, in which a measure may also give booleans. Its mean is then the rate of `true`. */
export interface BooleanMeasureOptions<T extends GameTypes> extends Omit<SimulateOptions<T>, 'measures'> {
  readonly measures?:
    | Readonly<Record<string, (state: T['state'], config: T['config']) => number | boolean>>
    | undefined;
}

/** Plays many games on the fast runner, in constant memory, and sums them up. */
export function simulate<T extends GameTypes>(
  game: Game<T>,
  options: NoInfer<BooleanMeasureOptions<T>>,
): Simulation<T> {
  const runner = runnerOf(game);
  checkOptions('simulate', options, {
    ...RUN_OPTIONS,
    games: aCount(1),
    first: optional(aCount(0)),
    measures: orNone(namedFunctions),
    groupBy: orNone(aFunction),
    runName: optional(aString),
    onProgress: orNone(aFunction),
  });
  const { policy, games, first = 0, from, groupBy, onProgress } = options;
  checkValue('first + games', first + games, aCount(1));
  const playGame = createRun<T>(runner, {
    ...options,
    from: checkedFrom(runner, from),
  });
  const measures = Object.entries(options.measures ?? {});
  // The state is the runner's own, and one reader must not see what another wrote to it.
  const isShared = measures.length + (groupBy ? 1 : 0) > 1;

  const totals = new Totals();
  /** The measures that gave a boolean in the first game, and so must in every game. */
  const booleans = new Set<string>();
  for (let index = first; index < first + games; index++) {
    const { state, steps, outcome } = playGame(index);
    totals.addLength(steps, 1);
    totals.all.addGame(outcome);
    if (groupBy) {
      const group = groupBy(isShared ? copy(state) : state, game.config);
      if (typeof group !== 'string') throw badOption(`In game ${index}, what groupBy returns`, 'a string', group);
      totals.tallyOf(group).addGame(outcome);
    }
    for (let at = 0; at < measures.length; at++) {
      const [name, measure] = measures[at]!;
      const given = measure(isShared ? copy(state) : state, game.config);
      if (index === first && typeof given === 'boolean') booleans.add(name);
      const isBoolean = booleans.has(name);
      if (isBoolean ? typeof given !== 'boolean' : !Number.isFinite(given))
        throw badOption(`In game ${index}, the measure "${name}"`, isBoolean ? 'a boolean' : 'a finite number', given);
      const value = Number(given);
      totals.addMeasure(name, 1, value, value, value, 0);
    }
    if (onProgress?.({ games: totals.all.games }) === false) break;
  }
  const policies = seatPolicies(runner, policy);
  return totals.summary({
    ...identify<T>(game, policies, options, booleans),
    ranges: [[first, first + totals.all.games]],
    ...warningsFrom(policies),
  });
}

/** Game number `index` of a run, as a match: to write its log, or to see what happened in it. */
export function simulatedMatch<T extends GameTypes>(
  game: Game<T>,
  index: number,
  options: NoInfer<Pick<SimulateOptions<T>, 'policy' | 'rng' | 'maxSteps'>>,
): Match<T> {
  checkOptions('simulatedMatch', options, RUN_OPTIONS);
  checkValue('index', index, aCount(0));
  const actions: T['action'][] = [];
  createRun<T>(runnerOf(game), { ...options, from: undefined })(index, actions);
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
