import { parentPort } from 'node:worker_threads';
import type { Game, Rng } from 'rollstep';
import { mergeSimulations, type SimulateOptions, type Simulation, simulate } from 'rollstep/analysis';
import { restoreConfig, type StoredConfig, scoreMeasures } from 'rollstep/internal';
import { type Failure, failureOf } from '../failure.js';
import { loadGame } from '../input/game-module.js';
import { groupByNamed, numbersOnly } from '../input/measures.js';
import { loadPolicies, type PolicyFlags } from '../input/policy.js';
import { announceLoaded } from './start.js';

/** A run, by name: functions cannot cross between threads, so each loads the game and its policies for itself. */
export interface Run {
  readonly name: string;
  readonly stored: StoredConfig;
  readonly policies: PolicyFlags;
  readonly rng: Rng;
  readonly maxSteps: number | undefined;
  /** The names of the module's measures to take, or `score` for those that give a mean score its interval. */
  readonly measures: readonly string[] | 'score';
  /** The name of the module's measure that splits the games into groups. */
  readonly groupBy?: string | undefined;
  readonly runName?: string | undefined;
}

/** One part of a run. */
export interface Task extends Run {
  /** The same for all the tasks of a run. */
  readonly id: number;
  readonly first: number;
  readonly games: number;
  /** Shared with the pool, which sets it to 1 on Ctrl-C. */
  readonly stop: Int32Array;
}

/** How a task ends. */
export type Answer = Simulation | { readonly failure: Failure };

/** A slow game that is finished, sent ahead of the answer for the part that starts with game `first`. */
export interface FinishedGame {
  readonly first: number;
  readonly game: Simulation;
}

let ready: { id: number; game: Game; functions: Pick<SimulateOptions, 'policy' | 'measures' | 'groupBy'> } | undefined;

export default async function work({
  id,
  name,
  stored,
  policies,
  measures: wanted,
  groupBy: grouping,
  stop,
  ...run
}: Task): Promise<Answer> {
  try {
    if (ready?.id !== id) {
      const module = await loadGame(name);
      const game = restoreConfig(module.game, stored);
      const measures =
        wanted === 'score'
          ? scoreMeasures(game)
          : Object.fromEntries(
              wanted.map((key) => [
                key,
                key === grouping ? numbersOnly(module.measures![key]!) : module.measures![key]!,
              ]),
            );
      const groupBy = grouping === undefined ? undefined : groupByNamed(module, grouping);
      ready = { id, game, functions: { policy: (await loadPolicies(module, policies))(game), measures, groupBy } };
    }
    return simulatePart(
      ready.game,
      { ...run, ...ready.functions },
      () => Atomics.load(stop, 0) === 0,
      (game) => parentPort!.postMessage({ first: run.first, game } satisfies FinishedGame, []),
    );
  } catch (thrown) {
    return { failure: failureOf(thrown) };
  }
}

announceLoaded();

/** Games that take this long are worth the cost of summing each up by itself. */
const SLOW_MS = 20;

/**
 * `simulate`, for a thread that may be ended in the middle of a game: slow games go to `keep` as they finish. Merging
 * single games makes the same additions as playing them together, so the result does not depend on the clock.
 */
export function simulatePart(
  game: Game,
  options: SimulateOptions & { readonly first: number },
  goOn: () => boolean,
  keep: (game: Simulation) => void,
): Simulation {
  const singles: Simulation[] = [];
  let spent = 0;
  const areSlow = (games: number): boolean => spent > SLOW_MS * games;

  do {
    const [done, began] = [singles.length, performance.now()];
    const played = simulate(game, {
      ...options,
      first: options.first + done,
      games: done === 0 ? options.games : 1,
      onProgress({ games }) {
        if (games > 1) return goOn();
        spent += performance.now() - began;
        return goOn() && !areSlow(1);
      },
    });
    if (played.games > 1) return played;
    singles.push(played);
    if (singles.length === options.games || !goOn()) return mergeSimulations(singles);
    keep(played);
  } while (areSlow(singles.length));

  // It was only a slow start.
  return simulate(game, { ...options, onProgress: goOn });
}
